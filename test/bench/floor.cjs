// The least that any checker has to do: list the folders, and read each file that could be a skill.
const { readdirSync, readFileSync } = require('node:fs');

function read(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) read(path);
    else if (path.endsWith('.md') || path.endsWith('.prs')) readFileSync(path, 'utf8');
  }
}

read(process.cwd());
