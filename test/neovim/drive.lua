-- Works on the open skill as a user would, and prints what Neovim showed. It includes `part` and `missing`.
-- The steps run in a coroutine, so that Neovim takes keys and answers in its own main loop.
local function await(what, condition)
  local steps = coroutine.running()
  for _ = 1, 1000 do
    if condition() then return end
    vim.defer_fn(function() coroutine.resume(steps) end, 20)
    coroutine.yield()
  end
  error('Timed out waiting for ' .. what)
end

local function work()
  local top = vim.api.nvim_get_current_buf()
  local seen = {}

  await('diagnostics', function() return #vim.diagnostic.get(top) > 0 end)
  seen.diagnostics = vim.tbl_map(function(found)
    return { found.code, vim.api.nvim_buf_get_text(top, found.lnum, found.col, found.end_lnum, found.end_col, {})[1] }
  end, vim.diagnostic.get(top))

  vim.o.completeopt = 'menuone,noselect'
  vim.api.nvim_input([[/\vmissing(\.md)?<CR>cgnsaf<C-x><C-o>]])
  await('completions', function() return vim.fn.pumvisible() == 1 end)
  vim.api.nvim_input('<C-n><C-y><Esc>')
  await('the diagnostic to go', function() return #vim.diagnostic.get(top) == 0 and vim.fn.mode() == 'n' end)

  vim.cmd.SkillResolved()
  await('the resolved text', function() return vim.api.nvim_get_current_buf() ~= top end)
  seen.resolved = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), '\n')

  vim.api.nvim_set_current_buf(top)
  vim.fn.search('part')
  vim.lsp.buf.rename('piece')
  await('the rename', function() return vim.fn.search('piece', 'nw') > 0 end)
  vim.cmd('silent wall')
  return vim.json.encode(seen)
end

coroutine.wrap(function()
  local succeeded, result = pcall(work)
  local stream = succeeded and io.stdout or io.stderr
  stream:write(result)
  vim.cmd.cquit({ count = succeeded and 0 or 1 })
end)()
