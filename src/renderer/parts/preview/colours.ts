import { createContext, use, useMemo, type CSSProperties } from 'react'
import type { Preview } from '../../../core'

const PALETTE_SIZE = 10

/** Gives each file that any agent sends one colour for all columns. Links to one file share it. */
function assignColours(previews: readonly Preview[]): Map<string, number> {
  const sources = previews.flatMap((preview) => preview.sources)
  const withText = new Set(
    previews
      .flatMap(({ segments }) => Object.values(segments).flat())
      .flatMap((segment) => (segment.kind === 'wrapper' ? [] : segment.source)),
  )
  // An agent whose text is not known has files in its cost bar, but no segments.
  for (const { path, tokens } of sources) if (tokens) withText.add(path)
  const identities = [
    ...new Set(sources.filter(({ path }) => withText.has(path)).map(({ path, realPath }) => realPath ?? path)),
  ]
  // Personal files first, then from the top folder down, so that colours hold still while the user moves about.
  const personal = new Set(
    sources.filter(({ scope }) => scope === 'personal').map(({ path, realPath }) => realPath ?? path),
  )
  const depth = (path: string): number => (personal.has(path) ? 0 : path.split(/[\\/]/).length)
  identities.sort((a, b) => depth(a) - depth(b))

  const colours = new Map(identities.map((identity, index) => [identity, index % PALETTE_SIZE]))
  for (const { path, realPath } of sources) {
    const colour = colours.get(realPath ?? path)
    if (colour !== undefined) colours.set(path, colour)
  }
  return colours
}

/** The same map for as long as the colours are the same, so that nothing is drawn again for their sake. */
export function useColours(previews: readonly Preview[]): ReadonlyMap<string, number> {
  const colours = useMemo(() => JSON.stringify([...assignColours(previews)]), [previews])
  return useMemo(() => new Map(JSON.parse(colours) as [string, number][]), [colours])
}

export const Colours = createContext<ReadonlyMap<string, number>>(new Map())

/** A style that sets `--file` to a path's colour. */
export function useFileColour(): (path: string | undefined) => CSSProperties | undefined {
  const colours = use(Colours)
  return (path) => {
    const colour = path === undefined ? undefined : colours.get(path)
    return colour === undefined ? undefined : ({ '--file': `var(--file-${colour})` } as CSSProperties)
  }
}
