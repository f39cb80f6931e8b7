import { describe, expect, test } from 'vitest'
import { ABSENT, textFile } from '../disk/contents'
import { parseSettings } from '../formats/settings'
import { editorText } from './edited-text'
import { settingsFormatOf, withoutPrivateValues, withPrivateValuesOf } from './private-values'

const JSON_FILE = `{
  // Mine.
  "model": "big",
  "apiKeyHelper": "/bin/SECRET",
  "pluginConfigs": { "db@shop": { "options": { "dsn": "SECRET" } }, "a@builtin": { "options": { "mode": "off" } } },
  "statusLine": { "type": "command", "command": "SECRET" },
  "hooks": { "Stop": [{ "hooks": [{ "command": "SECRET" }] }] }, /* "env": { "A": "SECRET" } */
  "projects": { "/p": { "mcpServers": { "db": { "url": "SECRET", "env": { "SECRET": 1 } } } } },
  "login_tokens": { "me": "SECRET" }, "apiKeys": ["SECRET"], "proxy": "socks5://me:SECRET@proxy.test",
  "packages": ["ssh://git@git.test/off", "https://SECRET@git.test/kit", { "source": "https://me:SECRET@git.test/a" }],
  "skillOverrides": { "hooks": "off", "api-key": "off", "command": "off" },
}`
const TOML_FILE = `# Mine.
model = "big" # was TOKEN=SECRET
notify = [
  "SECRET", # ] SECRET
]
mcp_servers.short.url = 'SECRET'
source = "https://me:SECRET@git.test/market"
max_tokens = "off"
other = { env = { A = "SECRET" } }

["mcp_servers".db]
cwd = """
[skills]
SECRET \\""" # é😀"""

[[hooks.Stop]]
run = '''SECRET'''

[[skills.config]]
name = "hooks"
enabled = "off"
`

describe.each([
  ['json', JSON_FILE],
  ['toml', TOML_FILE],
  ['toml', `\uFEFF${TOML_FILE.replaceAll('\n', '\r\n')}`],
])('%s', (format, text) => {
  const file = textFile(text)
  const kept = withoutPrivateValues(file, format)

  test('only the private values go, and it still parses', () => {
    const shown = editorText(kept)
    expect(shown).not.toContain('SECRET')
    expect(shown).toMatch(/Mine\.[^]*"big"/)
    expect(shown.match(/"off"/g)).toEqual(text.match(/"off"/g))
    expect(parseSettings(shown, format).error).toBeUndefined()
    expect(withoutPrivateValues(kept, format)).toEqual(kept)
  })

  test('an earlier version comes back with the values of today, byte for byte', () => {
    const now = textFile(text.replaceAll('SECRET', 'NEWER').replace('big', 'small'))
    expect(withPrivateValuesOf(now, kept, format)).toEqual(textFile(text.replaceAll('SECRET', 'NEWER')))
  })

  test('no value is lost, and no placeholder is written', () => {
    expect(withPrivateValuesOf(ABSENT, kept, format)).toBeUndefined()
    expect(withPrivateValuesOf(file, ABSENT, format)).toBeUndefined()
  })

  test('nothing is kept of a file that does not parse', () => {
    const broken = withoutPrivateValues(textFile(`${text}"`), format)
    expect(editorText(broken)).toBe('It does not parse. [not shown or kept by Foreword]\n')
  })
})

test('a key in plain words is a key too', () => {
  expect(editorText(withoutPrivateValues(textFile('{ "apiKey": "red-horse" }'), 'json'))).not.toContain('horse')
})

test('a file that comes with a skill is not settings', () => {
  const paths = ['/p/.codex/config.toml', 'C:\\p\\opencode.jsonc', '/p/.claude/skills/a/opencode.json', '/p/a.json']
  expect(paths.map(settingsFormatOf)).toEqual(['toml', 'json', undefined, undefined])
})
