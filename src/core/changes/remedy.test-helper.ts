import { Run } from '../agent-kit/run'
import { placeIn } from '../preview/preview.test-helper'
import { withSetting } from './setting-edit'

/** The tree after the edits that `remedy` asks for, given a run of the agent in it. */
export function afterRemedy(agent, tree, remedy) {
  const edits = [remedy(new Run(placeIn(tree), agent.name)) ?? []].flat()
  return edits.reduce((files, edit) => ({ ...files, [edit.path]: withSetting(files[edit.path] ?? '', edit) }), tree)
}
