import { readFileSync } from 'node:fs'
import { expect, test } from './fixtures'
import { SHOP } from './shop.mjs'
import { goTo, openFromPalette } from './steps'

/** Makes a call as the page would, through either door. */
const callFrom = (page, name, input) =>
  page.evaluate(
    async ([name, input]) => {
      if (window.foreword) return window.foreword.call(name, input).then(JSON.parse)
      const headers = { Authorization: `Bearer ${new URLSearchParams(location.search).get('token')}` }
      return (await fetch(`/api/${name}`, { method: 'POST', headers, body: JSON.stringify(input) })).json()
    },
    [name, input],
  )

test('no call reads or writes a file outside its reach', async ({ open, sandbox, foreword }) => {
  sandbox.write({ 'home/.ssh/key': 'PRIVATE', [`${SHOP}/source.ts`]: 'PRIVATE', [`${SHOP}/.git/AGENTS.md`]: 'PRIVATE' })
  foreword(['add', 'code/shop'])
  const { page } = await open()
  await expect(page.getByText('up to date')).toBeVisible()
  const [project, own, agents] = [sandbox.path(SHOP), sandbox.path(`${SHOP}/AGENTS.md`), ['luxe']]
  const outside = ['home/.ssh/key', `${SHOP}/source.ts`, `${SHOP}/.git/AGENTS.md`].map((name) => sandbox.path(name))

  for (const path of [...outside, `${project}/.agents/skills/../../source.ts`]) {
    const attempts = [
      ['files.open', { path }],
      ['files.save', { path, text: 'x', stamp: 'absent' }],
      ['files.effect', { path, text: 'x', agents }],
      ['files.planRename', { path, to: 'GEMINI.md' }],
      ['files.planRename', { path: own, to: `${path}.new` }],
      ['files.planDelete', { path }],
      ['files.planConvert', { path }],
      ['files.showOutside', { path, how: 'edit' }],
      ['templates.fill', { path, id: 'project' }],
      ['history.timeline', { path, limit: 1 }],
      ['history.read', { path, version: 'abcdef12' }],
      ['history.planRestore', { path, version: 'abcdef12' }],
      ['preview.compare', { cwd: project, agents, standIn: { path, text: 'x' } }],
      ['skills.detail', { key: path, agents }],
      ['skills.planDelete', { keys: [path] }],
      ['skills.planImport', { folder: sandbox.path('home/.ssh'), to: project }],
      ['skills.fetch', { source: sandbox.path('home/.ssh'), to: project }],
      ['share.plan', { project, source: path, agents, merged: [], base: 'PRIVATE', text: 'x' }],
      ['share.candidates', { project: sandbox.path('home/.ssh') }],
      ['projects.reveal', { project: path }],
      ['projects.detail', { project: sandbox.path('home/.ssh'), agents }],
    ]
    for (const [name, input] of attempts) {
      expect(await callFrom(page, name, input), `${name} ${path}`).toMatchObject({
        ok: false,
        error: expect.not.stringMatching(/^Bad arguments|PRIVATE/),
      })
    }
  }
  expect(outside.map((path) => readFileSync(path, 'utf8'))).toEqual(['PRIVATE', 'PRIVATE', 'PRIVATE'])
})

test('scripts, links and images in text and names stay inert, and no request leaves the app', async ({
  open,
  sandbox,
  foreword,
}) => {
  const markup = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>'
  const text = `# Top\n\n${markup}\n\n[press me](javascript:window.ran=1) [or me](https://example.invalid/) ![far](https://example.invalid/a.png)\n`
  const oddName = process.platform === 'win32' ? 'odd' : '<img src=x onerror=window.ran=1>'
  sandbox.write({
    [`${SHOP}/AGENTS.md`]: text,
    [`${SHOP}/${oddName}/AGENTS.md`]: text,
    [`${SHOP}/.agents/skills/release/SKILL.md`]: `---\nname: release\ndescription: '${markup}'\n---\n${text}`,
  })
  foreword(['add', 'code/shop'])
  const { page, column } = await open(SHOP)
  const home = new URL(page.url())
  const requests = []
  page.on('request', (request) => requests.push(new URL(request.url())))

  await expect(column('raunen')).toContainText('<script>window.ran=1</script>')
  await openFromPalette(page, 'shop/AGENTS.md')
  await page.getByRole('radio', { name: 'Rendered' }).click()
  await page.locator('.markdown').getByText('or me').click()
  await expect(page.locator('.markdown')).toContainText('[image: far]')
  await goTo(page, 'shop')
  await expect(page.getByRole('main')).toContainText(oddName)
  await goTo(page, 'Skills')
  await page.getByRole('button', { name: /^release/ }).click()
  await expect(page.locator('.markdown')).toContainText('<script>')

  await expect(page.locator('main :is(img, script, a, iframe)')).toHaveCount(0)
  expect(await page.evaluate('window.ran')).toBeUndefined()
  expect(page.url()).toBe(`${home.href.split('#')[0]}${new URL(page.url()).hash}`)
  await expect(page).toHaveURL(/#\/skill\?key=/)
  expect(requests.filter(({ host, protocol }) => protocol !== 'data:' && host !== home.host)).toEqual([])
})
