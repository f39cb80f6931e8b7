// Text of the user's that Codex sends apart from the guidance.
import type { Extra } from '../../agent-kit/extras'
import type { Run } from '../../agent-kit/run'
import { expandHome } from '../../disk/paths'
import { valueAt } from '../../formats/json'
import { SPACE, trim } from '../../text/space'
import { codexHome, setting } from './config'
import { countedLayers, layersOf, type Layer } from './layers'

const MAX_MEMORY_BYTES = 10_000

export function settingTexts(run: Run): Extra[] {
  return [
    ...fromKey(run, 'model_instructions_file', (named, layer) => basePrompt(run, named, layer)),
    ...fromKey(run, 'instructions', (entry) => ({ entry })),
    ...fromKey(run, 'developer_instructions', (entry) => ({ entry })),
    ...memory(run),
    ...allowedCommands(run),
  ]
}

/** The strongest layer's value is sent, and the others are accounted for. */
function fromKey(run: Run, name: string, read: (text: string, layer: Layer) => Partial<Extra>): Extra[] {
  const other = setting(countedLayers(run), name)?.path ?? ''
  return layersOf(run).flatMap((layer): Extra | [] => {
    const text = valueAt(layer.value, name)
    if (text === undefined) return []
    const extra = { kind: 'setting', name, path: layer.path, scope: layer.scope } as const
    if (layer.untrusted) return { ...extra, state: 'untrusted', reason: layer.untrusted }
    if (layer.path !== other) return { ...extra, state: 'shadowed', other, reason: `${run.show(other)} replaces it.` }
    if (typeof text !== 'string') return { ...extra, state: 'rejected', reason: 'It is not text.' }
    return text === '' ? [] : { ...extra, state: 'sent', ...read(text, layer) }
  })
}

function basePrompt(run: Run, named: string, layer: Layer): Partial<Extra> {
  const path = run.path.resolve(layer.folder, expandHome(run.path, run.home, named))
  const text = run.files.text(path)
  if (text !== undefined) return { path, entry: trim(text, SPACE.unicode), replacesPrompt: true }
  const reason = `\`model_instructions_file\` in ${run.show(layer.path)} names ${run.show(path)}, which cannot be read, so Codex refuses to start.`
  run.warn(reason)
  return { state: 'rejected', reason }
}

function memory(run: Run): Extra[] {
  const path = run.path.join(codexHome(run), 'memories', 'memory_summary.md')
  const text = trim(run.files.text(path) ?? '', SPACE.unicode)
  if (text === '') return []
  const extra = { kind: 'setting', name: 'memory summary', path, scope: 'personal' } as const
  const layers = countedLayers(run)
  if (setting(layers, 'features', 'memories')?.value !== true) {
    return [{ ...extra, state: 'disabled', reason: 'Codex sends it only if `features.memories` is true.' }]
  }
  const use = setting(layers, 'memories', 'use_memories')
  if (use?.value === false) {
    return [{ ...extra, state: 'disabled', reason: `\`memories.use_memories\` is false in ${run.show(use.path)}.` }]
  }
  const reason = 'It comes inside about 6,700 bytes of Codex’s own text, which are not counted.'
  return [{ ...extra, state: 'sent', reason, entry: withoutMiddle(text) }]
}

function withoutMiddle(text: string): string {
  const bytes = Buffer.from(text)
  if (bytes.length <= MAX_MEMORY_BYTES) return text
  const isInsideCharacter = (at: number): boolean => ((bytes[at] ?? 0) & 0xc0) === 0x80
  let [head, tail] = [MAX_MEMORY_BYTES / 2, bytes.length - MAX_MEMORY_BYTES / 2]
  while (isInsideCharacter(head)) head--
  while (isInsideCharacter(tail)) tail++
  const lost = Math.ceil((bytes.length - MAX_MEMORY_BYTES) / 4)
  return `${bytes.toString('utf8', 0, head)}…${lost} tokens truncated…${bytes.toString('utf8', tail)}`
}

/** The rules are a program, and the commands in them may hold keys. */
function allowedCommands(run: Run): Extra[] {
  const path = run.path.join(codexHome(run), 'rules', 'default.rules')
  if (!run.files.text(path)?.includes('prefix_rule')) return []
  const reason = 'Codex names each command prefix that this file allows. Foreword does not work out that text.'
  return [{ kind: 'setting', name: 'allowed commands', path, scope: 'personal', state: 'sent', reason }]
}
