// Names that are nearly those of guidance files: in other letter case, number or punctuation, or with another ending.
import { agents } from './registry'

/** The name that many agents share, and so is no hallmark of any. */
export const COMMON_NAME = 'AGENTS.md'

export const TEXT_ENDINGS = /(\.(md|mdc|mdx|markdown|txt))+$/i

/** Equal for names that are nearly the same. */
export function gistOf(name: string): string {
  return name
    .replace(TEXT_ENDINGS, '')
    .toLowerCase()
    .replace(/[^a-z\d]/g, '')
    .replace(/s$/, '')
}

const names = [COMMON_NAME, ...agents.flatMap(({ hallmarks }) => hallmarks?.files ?? [])]
const patterns = [...new Set(names.map(gistOf))].map((gist) => [...gist].join('[-_. ]?'))
const NEAR_NAME = new RegExp(`^\\.?(?:${patterns.join('|')})s?(?:\\.(?:md|mdc|mdx|markdown|txt))*$`, 'i')

const NEAR_START = new RegExp(`^\\.?(?:${patterns.join('|')})s?(?:[-_.].*\\.(?:md|mdc|txt)|[-_]?rules)$`, 'i')

/** Such as `AGENTS-old.md`: worth a search, but not plainly meant for any agent. */
export const startsAsGuidance = (name: string): boolean => NEAR_START.test(name)

/** Such as `AGENTS.local.md`: named as the private counterpart of a guidance file. */
export const isLocalVariant = (name: string): boolean =>
  name.endsWith('.local.md') && /^[A-Z]{2}/.test(name) && NEAR_NAME.test(name.replace('.local', ''))

/** A quick test, for every file of a project. */
export const isNearName = (name: string): boolean => NEAR_NAME.test(name)
