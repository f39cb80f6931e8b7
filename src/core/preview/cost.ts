import type { Preview } from './types'

export type CountTokens = (text: string) => number

/** Each file is counted by itself, so the parts add up and a file's count can be cached. Wrapper text has no source. */
export function tokensBySource(
  pieces: readonly { text: string; source?: string }[],
  countTokens: CountTokens,
): Map<string | undefined, number> {
  const texts = new Map<string | undefined, string>()
  for (const { source, text } of pieces) texts.set(source, (texts.get(source) ?? '') + text)
  return new Map([...texts].map(([source, text]) => [source, countTokens(text)]))
}

export function withTokens(preview: Preview, countTokens: CountTokens): Preview {
  const { hasExactText, context, startup } = preview
  const tokens = hasExactText
    ? tokensBySource(preview.segments.preamble ?? [], countTokens)
    : new Map(context.flatMap(({ kind, path, tokens: own = 0 }) => (kind === 'guidance' ? [[path, own]] : [])))
  return {
    ...preview,
    sources: preview.sources.map((source) => ({ ...source, tokens: tokens.get(source.path) })),
    tokens: [...tokens.values()].reduce((sum, part) => sum + part, 0),
    cost: {
      wrapper: tokens.get(undefined) ?? 0,
      onRead: countTokens(preview.onRead),
      system: countTokens(preview.system?.replacement ?? '') + countTokens(preview.system?.appended ?? ''),
      skills: hasExactText ? countTokens(preview.skillListing.text) : (startup?.parts.skills ?? 0),
    },
  }
}
