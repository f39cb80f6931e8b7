import { expect, test } from 'vitest'
import { agents as all } from '../agents/registry'
import { runTask } from '../base/task'
import { ALL, projectWith, skill, written } from '../findings/findings.test-helper'
import { AgentView } from '../preview/agent-view'
import { planInit } from './plan-init'

const SKILLED = all.filter(({ names }) => names.skills.length > 0).map(({ id }) => id)

function init(files, ids, request = {}) {
  const project = projectWith(files, ids)
  const on = (place) => runTask(planInit(place, { agents: ids.split(','), ...request }))
  const plan = on(project.place)
  const after = project.place.after(plan.writes)
  return { ...project, plan, after, again: on(after) }
}

test.each([...SKILLED, 'claude-code,codex', 'claude-code,nimlet', 'claude-code,codex,gemini-cli,opencode', ALL])(
  'each of %s is offered the skill once, nothing is found, and a second run writes nothing',
  (ids) => {
    const { agents, plan, after, again, findings } = init({}, ids, { skill: true, action: 'a/b@v1' })
    const offers = (agent) =>
      new AgentView(agent, after)
        .skills()
        .found.filter(({ name, state }) => name === 'foreword' && ['offered', 'untrusted'].includes(state))
    expect(
      agents.filter((agent) => SKILLED.includes(agent.id) && offers(agent).length !== 1).map(({ id }) => id),
    ).toEqual([])
    expect(findings(plan.writes)).toEqual([])
    expect(again.writes).toEqual([])
  },
)

test('what is there is left, and the project’s agents decide where the skill goes', () => {
  const files = { '.foreword.json': '{"agents":["claude-code"]}', '.github/workflows/foreword.yml': 'name: Mine\n' }
  const { plan } = init(files, 'codex', { skill: true, action: './tools/foreword' })
  expect(Object.keys(written(plan.writes))).toEqual(['.claude/skills/foreword/SKILL.md'])
  expect(plan.skipped).toHaveLength(2)
  const mine = init({ '.agents/skills/foreword/SKILL.md': skill('foreword') }, 'codex,claude-code', { skill: true })
  expect(written(mine.plan.writes)).toEqual({ '.foreword.json': '{\n  "agents": ["codex", "claude-code"]\n}\n' })
})

test('a personal skill of that name does not stand in for the project’s', () => {
  const { plan } = init({ '~/.claude/skills/foreword/SKILL.md': skill('foreword') }, 'claude-code', { skill: true })
  expect(written(plan.writes)).toHaveProperty(['.claude/skills/foreword/SKILL.md'])
})

test.each(['foreword', 'a/b', 'a/b@v1\n      - run: x'])('%j is no action', (action) => {
  expect(() => init({}, 'codex', { action })).toThrow('names no action')
})
