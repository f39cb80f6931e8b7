// From asking to import 400 skills to their review, in the desktop app with all agents, and its previews meanwhile.
import { Sandbox } from '../conformance/suite.mjs'
import { openOnDesktop } from '../e2e/doors.mjs'
import { report } from './measure.mjs'
import { reportResponse, responseDuring, untilShown } from './probes.mjs'
import { ALL_CHOSEN, registerProjects } from './projects.mjs'

const sandbox = new Sandbox({ files: ALL_CHOSEN })
for (let index = 0; index < 400; index++) {
  const name = `task-${index}`
  const files = {
    'SKILL.md': `---\nname: ${name}\ndescription: Use this for part ${index} of the work.\n---\n${'Follow the steps.\n'.repeat(40)}`,
    'scripts/run.sh': `echo ${name}\n`,
    'reference.md': `About ${name}.\n`,
  }
  for (const [file, text] of Object.entries(files)) sandbox.write({ [`home/pack/${name}/${file}`]: text })
}
registerProjects(sandbox, 5)
const project = sandbox.path('home/code/project-0')
const app = await openOnDesktop(sandbox)

async function reviewing(folder, to) {
  const start = Date.now()
  const reply = await app.page.evaluate((input) => window.foreword.call('skills.planImport', input).then(JSON.parse), {
    folder,
    to,
  })
  if (!reply.ok) throw new Error(reply.error)
  return Date.now() - start
}

try {
  await untilShown(app, /up to date/)
  let one
  const calm = await responseDuring(app, project, async () => (one = await reviewing('~/pack/task-0', '~')))
  for (const [what, to] of [
    ['into a project', project],
    ['into the personal skills, with 5 projects', '~'],
  ]) {
    let all
    const response = await responseDuring(app, project, async () => (all = await reviewing('~/pack', to)))
    report(`400 skills ${what}`, all, { baseline: { name: 'one skill', value: one }, max: 5000 })
    reportResponse(response, calm)
  }
} finally {
  await app.close()
  sandbox.remove()
}
