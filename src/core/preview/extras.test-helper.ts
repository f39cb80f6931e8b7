import { Run } from '../agent-kit/run'
import { withSetting } from '../changes/setting-edit'
import { placeIn } from './preview.test-helper'

/** The tree after the agent's own edit has turned a plugin on or off. */
export function withPluginSwitched(agent, tree, id, isOn) {
  const run = new Run(placeIn(tree), agent.name)
  const plugin = agent.plugins(run).find((each) => each.id === id)
  const edit = agent.remedies.switchPlugin(run, plugin, isOn)
  return { ...tree, [edit.path]: withSetting(tree[edit.path] ?? '', edit) }
}

/** `name state` for each item of one kind in a preview. */
export const statesOf = ({ context }, kind) =>
  context.filter((item) => item.kind === kind).map(({ name, state }) => `${name} ${state}`)
