import MarkdownIt from 'markdown-it'
import { useMemo, type ReactElement } from 'react'
import './markdown.css'

const MAX_RENDERED_LENGTH = 500_000
const FRONT_MATTER = /^---[ \t]*\n[^]*?\n---[ \t]*(?:\n|$)/

// Raw HTML is escaped, and links and images become plain words, so nothing in a file can load or run.
const renderer = new MarkdownIt({ html: false })
const { escapeHtml } = renderer.utils
Object.assign(renderer.renderer.rules, {
  link_open: (tokens, at) => `<span class="address" title="${escapeHtml(String(tokens[at]?.attrGet('href')))}">`,
  link_close: () => '</span>',
  image: (tokens, at) => `<span class="faint">[image: ${escapeHtml(tokens[at]?.content ?? '')}]</span>`,
  // Their alignment is an inline style, which the page's policy forbids.
  th_open: () => '<th>',
  td_open: () => '<td>',
} satisfies typeof renderer.renderer.rules)

export function Markdown({ children: text }: { children: string }): ReactElement {
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? ''
  const html = useMemo(() => renderer.render(text.slice(frontMatter.length, MAX_RENDERED_LENGTH)), [text, frontMatter])
  return (
    <div className="markdown">
      {frontMatter && <pre>{frontMatter.trim()}</pre>}
      <div dangerouslySetInnerHTML={{ __html: html }} />
      {text.length > MAX_RENDERED_LENGTH && <p className="faint">Only the first 500,000 characters are shown.</p>}
    </div>
  )
}
