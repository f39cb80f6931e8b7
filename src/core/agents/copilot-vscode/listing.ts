import { escapeXml } from '../../text/escape'

const HEAD = `<instructions>
Here is a list of instruction files that contain rules for working with this codebase.
These files are important for understanding the codebase structure, conventions, and best practices.
When an instruction file applies to your task (based on its description or applyTo pattern), follow the rules specified in it.
If the file content is not already included in the context, use the 'read_file' tool to read it before proceeding. Use the exact value from the <file> element as-is with the tool; do not add or remove prefixes or otherwise modify it.
Only load instruction files when they are relevant to the current task. Do not eagerly load all instructions upfront.
When modifying or creating files, check for instructions whose applyTo pattern matches the file path and follow them.`

/** One line of an entry, or nothing if there is no text. */
export const field = (tag: string, text: string | undefined): string =>
  text ? `<${tag}>${escapeXml(text, { '"': '"', "'": "'" })}</${tag}>\n` : ''

export function instructionList(files: readonly { path: string; description?: string; pattern?: string }[]): string {
  const entries = files.map(
    ({ path, description, pattern }) =>
      `<instruction>\n<file>${path}</file>\n${field('description', description)}${field('applyTo', pattern)}</instruction>\n`,
  )
  return entries.length > 0 ? `${HEAD}\n${entries.join('')}</instructions>\n\n\n` : ''
}
