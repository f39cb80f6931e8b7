import { expect } from 'vitest'

/** Checks what must hold of every preview, whatever the agent. */
export function expectSoundPreview(preview, place) {
  const exact = {
    preamble: preview.preamble,
    onRead: preview.onRead,
    systemReplacement: preview.system?.replacement ?? '',
    systemAppended: preview.system?.appended ?? '',
  }
  for (const [channel, text] of Object.entries(exact)) {
    const segments = preview.segments[channel] ?? []
    expect(segments.map((segment) => segment.text).join('')).toBe(text)
    expectSourcesAccountedFor(
      segments.filter(({ kind }) => kind !== 'wrapper'),
      preview,
      place,
    )
  }
  for (const { label, reason } of preview.sources) {
    expect(label).not.toBe('')
    expect(reason).toMatch(/\.$/)
  }
  for (const skill of preview.otherSkills) expect(skill.reason).toMatch(/\.$/)
}

function expectSourcesAccountedFor(segments, preview, place) {
  for (const path of new Set(segments.map(({ source }) => source))) {
    expect(preview.sources.map((source) => source.path)).toContain(path)
    const text = place.files.text(path)
    const own = segments.filter(({ source }) => source === path)
    const verbatim = own.filter(({ kind }) => kind === 'verbatim')
    expect(verbatim.map((segment) => segment.text)).toEqual(verbatim.map(({ from, to }) => text.slice(from, to)))
    // No text goes missing in silence: each time a file is used, its segments cover all of it.
    const covered = own.reduce((sum, { from, to }) => sum + to - from, 0)
    expect(covered).toBe(text.length * own.filter(({ from, to }) => from === 0 && to > 0).length)
  }
}
