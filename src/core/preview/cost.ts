import type { Preview } from './types'

export type CountTokens = (text: string) => number

/** Adds token estimates. Each file is counted by itself, so the parts add up and a file's count can be cached. */
export function withTokens(preview: Preview, countTokens: CountTokens): Preview {
  const texts = new Map<string | undefined, string>()
  for (const segment of preview.segments.preamble ?? []) {
    const owner = segment.kind === 'wrapper' ? undefined : segment.source
    texts.set(owner, (texts.get(owner) ?? '') + segment.text)
  }
  const tokens = new Map([...texts].map(([owner, text]) => [owner, countTokens(text)]))
  return {
    ...preview,
    sources: preview.sources.map((source) => ({ ...source, tokens: tokens.get(source.path) })),
    tokens: [...tokens.values()].reduce((sum, part) => sum + part, 0),
    cost: {
      wrapper: tokens.get(undefined) ?? 0,
      onRead: countTokens(preview.onRead),
      system: countTokens(preview.system?.replacement ?? '') + countTokens(preview.system?.appended ?? ''),
      skills: countTokens(preview.skillListing.text),
    },
  }
}
