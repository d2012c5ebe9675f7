import markdownIt from 'markdown-it';
import type { RenderedState } from './messages';
import { element, onState } from './page';

// Without `html`, tags and comments are shown as the text that the model reads, those of skipped includes too.
const markdown = markdownIt({ html: false });
const { escapeHtml } = markdown.utils;
const { rules } = markdown.renderer;

// Nothing is fetched and nothing is followed: an image or a link only tells its address.
rules.image = (tokens, index) => {
  const image = tokens[index];
  return `<span class="image">${escapeHtml(`${image?.content || 'Image'} (${image?.attrGet('src') ?? ''})`)}</span>`;
};
rules.link_open = (tokens, index) =>
  `<span class="link" title="${escapeHtml(String(tokens[index]?.attrGet('href') ?? ''))}">`;
rules.link_close = () => '</span>';

onState((state: RenderedState) => {
  const text = element('main', '');
  text.innerHTML = markdown.render(state.markdown);
  for (const paragraph of text.querySelectorAll('p')) {
    paragraph.classList.toggle('comment', paragraph.textContent.startsWith('<!--'));
  }
  document.body.replaceChildren(
    ...state.remarks.map((remark) => element('p', 'remark', remark)),
    state.verbatim && element('pre', 'verbatim', state.verbatim),
    text,
  );
});
