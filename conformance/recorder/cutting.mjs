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

/** The entries of a listing that are in a tag, still escaped. `fields` gives the inner tag for each key. */
export function taggedEntries(listing, tag, fields) {
  const inside = (entry, inner) => beforeLast(afterFirst(entry, `<${inner}>`), `</${inner}>`)
  return listing
    .split(new RegExp(`^ *<${tag}>\n`, 'm'))
    .slice(1)
    .map((entry) => Object.fromEntries(Object.entries(fields).map(([key, inner]) => [key, inside(entry, inner)])))
}

export const skillEntries = (listing) =>
  taggedEntries(listing, 'skill', { name: 'name', description: 'description', path: 'location' })

/** The entries of a list in which each begins with a match of `heading`, whose one group is the name. */
export function namedEntries(list, heading) {
  const [before, ...parts] = list.split(heading)
  if (before !== '') throw new Error(`A list has a new form: ${JSON.stringify(before.slice(0, 200))}`)
  return parts.flatMap((name, at) => (at % 2 === 0 ? { name, description: parts[at + 1] } : []))
}

/** The description of a tool in a Chat Completions request, or `''` if the model is not given that tool. */
export function toolDescription({ tools }, name) {
  return found(tools, 'tools').find((tool) => tool.function?.name === name)?.function.description ?? ''
}
