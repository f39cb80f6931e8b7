import { expect, test } from 'vitest'
import { projectWith, rules, TOP } from '../findings/findings.test-helper'
import { AgentView } from '../preview/agent-view'
import { Visitor } from './visitor'

test('folders share a source only where the agent makes the same of the file', () => {
  const { place, agents } = projectWith({ 'CLAUDE.md': '@b/x.md\n', 'a/a.ts': '', 'b/x.md': rules('b') }, 'claude-code')
  const visitor = new Visitor(agents[0], place)
  const [inA, inB] = ['a', 'b'].map((folder) => visitor.startedIn(`${TOP}/${folder}`).sources)
  expect(inA[0]).toBe(inB[0])
  expect([inA[1].problem, inB[1].fate]).toEqual(['needs-approval', 'sent'])
})

test.each(['claude-code', 'copilot-cli'])('%s says of a rule what a preview of the read shows', (id) => {
  const rule = `${TOP}/.claude/rules/a.md`
  const { place, agents } = projectWith({ [rule]: '---\npaths: "src/*.ts"\n---\nBe brief.\n' }, id)
  const reads = ['src/a.ts', 'src/a.js', 'lib/src/a.ts', '../a.ts'].map((name) => place.path.join(TOP, name))
  const previewed = reads.map((file) => new AgentView(agents[0], place, file).guidance.onRead.value.includes('brief'))
  const { guidance } = new AgentView(agents[0], place)
  expect(reads.map((file) => guidance.setsOffRule(file, rule))).toEqual(previewed)
  expect(previewed).toEqual([true, false, false, false])
})
