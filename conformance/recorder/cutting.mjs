// Cutting text out of a request. A landmark that is missing is an error, so a new form never passes for "no guidance".
import { readFileSync } from 'node:fs'

export function found(value, what) {
  if (value === undefined || value === null) throw new Error(`What the agent sent has no ${what}.`)
  return value
}

function placeOf(index, landmark) {
  return found(index < 0 ? undefined : index, JSON.stringify(landmark))
}

export const afterFirst = (text, landmark) => text.slice(placeOf(text.indexOf(landmark), landmark) + landmark.length)
export const beforeFirst = (text, landmark) => text.slice(0, placeOf(text.indexOf(landmark), landmark))
export const beforeLast = (text, landmark) => text.slice(0, placeOf(text.lastIndexOf(landmark), landmark))

/** The texts of a message's content, which is a string or a list of parts. */
export function textsOf(content) {
  return typeof content === 'string' ? [content] : (content ?? []).flatMap(({ text }) => text ?? [])
}

/** What a tool's result holds after the text of the file that it read. */
export const afterFile = (result, file) => afterFirst(result, readFileSync(file, 'utf8'))

/** The `<skill>` entries of a listing, still escaped. */
export function skillEntries(listing) {
  return listing
    .split(/^ *<skill>\n/m)
    .slice(1)
    .map((entry) => {
      const field = (tag) => beforeLast(afterFirst(entry, `<${tag}>`), `</${tag}>`)
      return { name: field('name'), description: field('description'), path: field('location') }
    })
}
