import { createHash } from 'node:crypto'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { InputError } from '../base/input-error'
import { runTask } from '../base/task'
import { projectWith, rules, THREE, TOP, utf16 } from '../findings/findings.test-helper'
import { conflictOf } from './copy-actions'
import { marked, SECURITY, shop } from './library.test-helper'
import { nearCopies } from './near-copies'

const NEWER = SECURITY.replace('No secrets', 'No keys')
const EDITED = SECURITY.replace('Pin versions', 'Pin all')
const CLASHING = SECURITY.replace('No secrets', 'No tokens')
const crlf = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`

test('the marker has the start of the text’s SHA-256, however the library’s file is saved', () => {
  const hash = createHash('sha256').update(SECURITY).digest('hex').slice(0, 8)
  for (const text of [SECURITY, crlf(SECURITY), SECURITY.trim(), `\n${SECURITY}\n\n`]) {
    expect(shop({ '~/lib/security.md': text, 'AGENTS.md': 'A.' }, 'codex').add().files).toEqual({
      'AGENTS.md': `A.\n\n<!-- foreword:begin security ${hash} -->\n${SECURITY}<!-- foreword:end security -->\n`,
    })
  }
})

test.each([
  ['current', SECURITY, SECURITY, []],
  ['current', NEWER, NEWER, []],
  ['current', `\n${SECURITY}\n`, SECURITY, []],
  ['behind', SECURITY, NEWER, []],
  ['edited', EDITED, SECURITY, []],
  ['behind', EDITED, NEWER, [SECURITY]],
  ['conflict', EDITED, NEWER, []],
  ['conflict', CLASHING, NEWER, [SECURITY]],
  ['missing', SECURITY, ' \n', []],
])('a copy is %s (%#)', (state, own, latest, bases) => {
  const text = marked(own, SECURITY)
  for (const saved of [text, crlf(text), utf16(text), text.replaceAll('security', 'Security')])
    expect(shop({ '~/lib/security.md': latest, 'AGENTS.md': saved }).rows(...bases)).toMatchObject([
      { section: 'security', state },
    ])
})

test('an update merges, keeps the file’s line ends, and leaves a conflict and other encodings alone', () => {
  const world = shop({
    '~/lib/security.md': NEWER,
    'AGENTS.md': crlf(`A.\n\n${marked(EDITED, SECURITY)}\nZ.\n`),
    'CLAUDE.md': marked(CLASHING, SECURITY),
    'web/AGENTS.md': utf16(marked()),
  })
  const { files, said } = world.sync([SECURITY])
  expect(files).toEqual({ 'AGENTS.md': crlf(`A.\n\n${marked(NEWER.replace('Pin versions', 'Pin all'), NEWER)}\nZ.\n`) })
  expect(said).toEqual([
    expect.stringContaining('changed the same lines'),
    expect.stringContaining('not saved as UTF-8'),
  ])
  expect(world.sync([SECURITY]).files).toEqual({})
})

const [BEGIN, END] = marked('', SECURITY).split(/(?<=\n)/)

test.each([
  [`${BEGIN}mine\n`, 'no marker outside a code fence ends it'],
  [`mine\n${END}`, 'no marker before that begins it'],
  [`${END}mine\n${BEGIN}`, 'no marker before that begins it'],
  [`${marked()}mine\n${marked()}`, 'marked more than once, on lines 1 and 9'],
  [`${BEGIN}\`\`\`\nmine\n${END}`, 'no marker outside a code fence ends it'],
  [`<!-- foreword:begin security -->\nmine\n${END}`, 'line 1 is damaged'],
  [`${BEGIN}mine ${END}`, 'line 2 is damaged'],
  [marked('mine\n').replaceAll('\n', '\r'), 'carriage return alone'],
  [`${BEGIN}${marked('mine\n', 'x', 'other')}${END}`, 'lies inside `security`'],
])('faulty markers are a conflict, and nothing touches their text (%#)', (text, reason) => {
  const world = shop({ '~/lib/security.md': NEWER, 'AGENTS.md': text }, 'codex')
  expect(world.rows()[0]).toMatchObject({ state: 'conflict', reason: expect.stringContaining(reason) })
  expect(world.add().files).toEqual({})
  expect(world.plan({ kind: 'remove-sections', copies: world.copies() }).files).toEqual({})
  world.plan({ kind: 'remove-sections', copies: world.copies().slice(0, 1), keepsText: true })
  expect(world.text('AGENTS.md')).toContain('mine')
})

test('markers in code are examples', () => {
  const examples = `\`\`\`md\n${marked()}\`\`\`\n\nWrite \`${END.trim()}\`.\n\n    ${BEGIN}`
  const world = shop({ 'AGENTS.md': examples }, 'codex')
  expect(world.rows()).toEqual([])
  expect(world.add().files).toEqual({ 'AGENTS.md': `${examples}\n${marked()}` })
  expect(shop({ 'AGENTS.md': '```\nopen\n' }, 'codex').add()).toMatchObject({
    said: [expect.stringContaining('never closed'), expect.anything()],
  })
})

test.each([
  [{ '~/lib/security.md': marked() }, 'holds a marker'],
  [{ '~/lib/security.md': '```\nopen\n' }, 'never closed'],
  [{ '~/lib/security.md': '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n' }, 'git conflict'],
  [{ '~/lib/security.md': utf16(NEWER) }, 'not saved as UTF-8'],
  [{ '~/lib/security.md': '' }, 'is empty'],
  [{ '~/lib/security.md': 'a\rb\r' }, 'carriage return alone'],
  [{ '~/lib/Security.md': NEWER }, 'only in letter case'],
  [{ '~/lib/security.md': { link: '../key' }, '~/key': 'A key.' }, 'not Markdown'],
])('a library file that cannot be shared changes nothing (%#)', (files, reason) => {
  const world = shop({ 'AGENTS.md': marked(), ...files })
  expect(world.sync()).toEqual(expect.objectContaining({ files: {}, said: [expect.stringContaining(reason)] }))
  expect(() => world.add()).toThrow(reason)
})

test('odd names are refused with a sentence', () => {
  const names = ['a b', 'a--b', 'AGENTS', 'personal.nobody', 'README', 'Été_1.2']
  const world = shop(Object.fromEntries(names.map((name) => [`~/lib/${name}.md`, 'Text.'])), 'codex')
  expect(world.library().sections.map(({ name }) => name)).toEqual(['security', 'Été_1.2'])
  expect(world.library().notes).toHaveLength(4)
  expect(() => world.add('../x')).toThrow('cannot be a section')
  world.add('été_1.2.md')
  expect(world.rows()).toMatchObject([{ section: 'Été_1.2', state: 'current' }])
})

test('a section goes in the fewest files, and only once', () => {
  const world = shop({ 'AGENTS.md': 'A.\n', 'CLAUDE.md': '@AGENTS.md\n', 'GEMINI.md': 'G.\n' }, THREE)
  expect(world.add()).toEqual({
    summary: 'Add `security` to 1 project',
    files: { 'AGENTS.md': `A.\n\n${marked()}`, 'GEMINI.md': `G.\n\n${marked()}` },
    said: [],
  })
  expect(world.add().files).toEqual({})
})

test('an agent whose limit would cut the section is named', () => {
  expect(shop({ 'AGENTS.md': rules('size', 2000) }, 'codex').add().said).toEqual([
    expect.stringContaining('Codex will not get'),
  ])
  const world = shop({ 'AGENTS.md': marked(), '~/lib/security.md': rules('size', 2000) }, 'codex')
  expect(world.sync().said).toEqual([expect.stringContaining('Codex does not get all of `security`')])
})

test.each([
  [
    'sub-headings at another level',
    '### Security\n\n- Ours.\n\n#### Logs\n\n- Short.\n\n#### keys\n\n- Long.',
    '### Security\n\n- Ours.\n- One.\n\n#### Logs\n\n- Short.\n\n#### keys\n\n- Long.\n- Rotate.\n',
    '',
  ],
  [
    'a sub-heading of its own',
    '## Security\n\n### Logs\n\n- Short.\n',
    '## Security\n\n- One.\n\n### Keys\n\n- Rotate.\n\n### Logs\n\n- Short.\n',
    '',
  ],
  [
    'the heading as the file’s title',
    '# Security\n\n- Ours.\n\n## Build\n\n- make\n',
    '# Security\n\n- Ours.\n- One.\n\n## Keys\n\n- Rotate.\n',
    '\n## Build\n\n- make\n',
  ],
])('adoption leaves each line under its heading: %s', (_, own, both, rest) => {
  const library = '## Security\n\n- One.\n\n### Keys\n\n- Rotate.\n'
  const { add } = shop({ 'AGENTS.md': own, '/home/lib/security.md': library }, 'codex')
  expect(add().files).toEqual({ 'AGENTS.md': marked(both, library) + rest })
})

test('a section of that heading is adopted, with its own lines', () => {
  const same = shop({ 'AGENTS.md': `# A\n\n${SECURITY}\n## Z\nz\n` }, 'codex')
  expect(same.add().files).toEqual({ 'AGENTS.md': `# A\n\n${marked()}\n## Z\nz\n` })

  const other = shop({ 'AGENTS.md': '### security\n\n- No secrets.\n- Ours.\n\n## Z\n' }, 'codex')
  const both = '### security\n\n- No secrets.\n- Ours.\n- Check input.\n- Pin versions.\n'
  expect(other.add()).toMatchObject({
    files: { 'AGENTS.md': `${marked(both, SECURITY)}\n## Z\n` },
    said: [expect.stringContaining('own version')],
  })

  const longer = shop({ 'AGENTS.md': `${SECURITY}- Ours.\n` }, 'codex')
  expect(longer.add().files).toEqual({ 'AGENTS.md': marked(`${SECURITY}- Ours.\n`, SECURITY) })
})

test('a library inside the project never gets markers', () => {
  const world = shop({ 'AGENTS.md': 'A.\n', 'CLAUDE.md': '@lib/security.md\n' }, 'claude-code,codex', `${TOP}/lib`)
  expect(world.add().files).toEqual({ 'AGENTS.md': `A.\n\n${marked()}` })
})

test('a conflict is settled with given text, unless a side has moved on', () => {
  const world = shop({ '~/lib/security.md': `${NEWER}- More.\n`, 'AGENTS.md': marked(CLASHING, SECURITY) })
  const [copy] = world.copies()
  const { stamp, proposal } = conflictOf(world.library(), copy, world.basesOf([SECURITY]))
  expect(proposal).toBe(`${CLASHING}- More.\n`)
  const resolve = (more) => world.plan({ kind: 'resolve-section', copy, text: proposal, stamp, ...more })
  expect(() => resolve({ stamp: 'old' })).toThrow('has changed since')
  expect(() => resolve({ text: '```\n' })).toThrow('never closed')
  expect(resolve().files).toEqual({ 'AGENTS.md': marked(proposal, `${NEWER}- More.\n`) })
})

test('sending back keeps what the library has gained, and brings back a lost file', () => {
  const world = shop({
    '~/lib/security.md': NEWER,
    'AGENTS.md': marked(EDITED, SECURITY) + marked('Lost.\n', 'x', 'lost'),
  })
  const send = (index, ...bases) =>
    world.plan({ kind: 'send-section-back', copy: world.copies()[index], bases: world.basesOf(bases) })
  expect(() => send(0)).toThrow('Resolve that first')
  expect(send(0, SECURITY).files['~/lib/security.md']).toBe(NEWER.replace('Pin versions', 'Pin all'))
  expect(send(1).files['~/lib/lost.md']).toBe('Lost.\n')
  expect(world.rows().map(({ state }) => state)).toEqual(['current', 'current'])
})

test.each([
  [false, 'A.\n\nZ.\n'],
  [true, `A.\n\n${SECURITY}\nZ.\n`],
])('removing, with keepsText %s', (keepsText, after) => {
  const world = shop({ 'AGENTS.md': `A.\n\n${marked()}\nZ.\n` })
  expect(world.plan({ kind: 'remove-sections', copies: world.copies(), keepsText }).files).toEqual({
    'AGENTS.md': after,
  })
})

test('near-copies are found by heading and lines, the most common text first', () => {
  const texts = { a: EDITED, b: SECURITY, c: crlf(SECURITY), d: `## Security\n\n${rules('d', 3)}`, e: marked() }
  const { machine } = projectWith(
    Object.fromEntries(Object.entries(texts).map(([name, text]) => [`~/${name}/AGENTS.md`, text])),
    'codex',
  )
  const holders = Object.keys(texts).map((name) => ({ project: `/home/${name}`, paths: [`/home/${name}/AGENTS.md`] }))
  expect(runTask(nearCopies(machine, holders))).toMatchObject([
    {
      title: 'Security',
      name: 'security',
      projects: 3,
      versions: 2,
      copies: [...'bca'].map((name) => ({ project: `/home/${name}` })),
    },
  ])
})

test('no line of the user’s is lost, whatever the file and the library hold', () => {
  const odd = [
    BEGIN,
    END,
    marked(),
    marked('x\n', 'x\n', 'other'),
    '```\n',
    '\n',
    '## Security\n',
    '# Top\n',
    '<!-- foreword:end\n',
    '---\n',
    'a\r\n',
  ]
  const pieces = fc.array(fc.constantFrom(...odd, 'OWN', 'OWN', 'OWN', 'OWN'), { maxLength: 10 })
  const latest = fc.constantFrom(SECURITY, NEWER, 'No heading.\n', '', '```\n', `${SECURITY}\n## More\nm\n`)
  const steps = fc.array(fc.tuple(fc.constantFrom('add', 'sync', 'detach', 'send', 'type'), latest, fc.nat()), {
    minLength: 1,
    maxLength: 5,
  })
  const property = fc.property(pieces, steps, (parts, actions) => {
    const own = []
    const line = () => own[own.push(`Own line ${own.length}.\n`) - 1]
    const world = shop({ 'AGENTS.md': parts.map((part) => (part === 'OWN' ? line() : part)).join('') }, 'codex')
    for (const [action, text, at] of actions) {
      const [copy] = world.copies()
      // What has been sent back is the library's to change.
      if (!world.text('~/lib/security.md').includes('Own')) world.write('~/lib/security.md', text)
      try {
        if (action === 'add') world.add()
        if (action === 'sync') world.sync([SECURITY, NEWER])
        if (action === 'detach' && copy) world.plan({ kind: 'remove-sections', copies: [copy], keepsText: true })
        if (action === 'send' && copy) world.plan({ kind: 'send-section-back', copy, bases: world.basesOf([SECURITY]) })
      } catch (error) {
        if (!(error instanceof InputError)) throw error
      }
      if (action === 'type') {
        const lines = world.text('AGENTS.md').split(/(?<=\n)/)
        lines.splice(at % lines.length, 0, line())
        world.write('AGENTS.md', lines.join(''))
      }
      const after = world
        .text('AGENTS.md')
        .replaceAll('\r', '')
        .split(/(?<=\n)/)
      expect(after.filter((each) => each.startsWith('Own')).sort()).toEqual([...own].sort())
    }
  })
  fc.assert(property, { numRuns: 300 })
})
