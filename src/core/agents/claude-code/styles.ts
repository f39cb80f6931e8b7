import type { Extra } from '../../agent-kit/extras'
import type { Run } from '../../agent-kit/run'
import { code } from '../../text/words'
import { bodyOf, definitionsOf } from './definitions'
import { escaped, isYes, scalar } from './description'
import { fieldsOf } from './front-matter'
import { textIn } from './json-file'
import { settingsOf, type Setting } from './settings'

const BUILT_IN = ['Explanatory', 'Learning']
const ALSO = 'A style also adds a one-line reminder, and changes the first sentence of the system prompt.'

export function styles(run: Run): Extra[] {
  const all = definitionsOf(run, 'output-style', (file, { stem, plugin }) => {
    const name = scalar(fieldsOf(file).fields.name) || stem
    return { name: plugin ? `${plugin.name}:${name}` : name }
  })
  const usable = all.filter(({ extra }) => extra.state === 'offered')
  const forced = usable.find(
    ({ extra, file }) => extra.plugin && file && isYes(fieldsOf(file).fields['force-for-plugin']),
  )
  const setting = settingsOf(run).get('outputStyle')
  const chosen = forced ?? usable.find(({ extra }) => extra.name === setting?.value)

  let why = 'No settings file sets `outputStyle`.'
  if (setting) why = `${run.show(setting.path)} sets \`outputStyle\` to ${code(scalar(setting.value))}.`
  if (forced) why = `${code(forced.extra.name)} sets \`force-for-plugin\`, which overrides \`outputStyle\`.`
  const found = all.map(({ extra, file }): Extra => {
    if (extra.state !== 'offered' || !file) return extra
    if (extra !== chosen?.extra) return { ...extra, state: 'unused', reason: why }
    const entry = `# Output Style: ${escaped(extra.name)}\n${bodyOf(file)}`
    return { ...extra, state: 'sent', entry, reason: `${why} ${ALSO}` }
  })
  return setting && !chosen ? [...found, ...withoutFile(run, setting)] : found
}

function withoutFile(run: Run, { path, value }: Setting): Extra[] {
  const name = textIn(value)
  if (name === undefined || name === 'default') return []
  const style = { kind: 'output-style', name, path, scope: settingsOf(run).scopeOf(path) } as const
  return BUILT_IN.includes(name)
    ? [{ ...style, state: 'runs', reason: 'It is built in, so its text cannot be known from your files.' }]
    : [{ ...style, state: 'rejected', reason: 'No style has exactly this name, so none is sent.' }]
}
