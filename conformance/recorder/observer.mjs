// Turns a tree into a case, with the help of an agent's driver.
import { delimiter, dirname } from 'node:path'
import { Sandbox } from '../suite.mjs'
import { exchangeInIsolation } from './isolation.mjs'

const EMPTY_REPOSITORY = { files: { 'home/empty': { git: true } }, cwd: 'home/empty', context: true }

const sortKey = ({ name, path = '' }) => `${name}\0${path}`

/**
 * A model or a setting can reword a built-in description, and a budget can cut it. So an entry with a built-in name is the
 * tree's own only if the tree holds that name, and the description is not the start of the built-in one.
 */
function withoutBuiltIn(entries, stock, tree) {
  const written = JSON.stringify([tree.files, tree.env])
  function isBuiltIn({ name, description }) {
    const builtIn = stock.find((each) => each.name === name)
    if (!builtIn || description === undefined) return false
    return !written.includes(name) || builtIn.description.startsWith(description.replace(/…$/, ''))
  }
  return entries.filter((entry) => !isBuiltIn(entry)).sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1))
}

async function observeOnce(driver, program, scratch, tree) {
  const sandbox = new Sandbox(tree)
  const remove = () => sandbox.remove()
  process.on('exit', remove)
  // An agent that is a script must get the Node whose version was checked.
  const PATH = [dirname(process.execPath), sandbox.env.PATH].join(delimiter)
  const start = ({ args, env, read = sandbox.read, ...options }) =>
    exchangeInIsolation({
      command: [program, ...args],
      cwd: sandbox.cwd,
      env: { TMPDIR: scratch, ...env, ...sandbox.env, PATH },
      endpoint: driver.api.endpoint,
      replies: read ? [driver.api.toolCall(...driver.readTool(read))] : [],
      ...options,
    })
  try {
    return sandbox.unrooted(await driver.observe({ sandbox, scratch, start, context: tree.context }))
  } finally {
    process.off('exit', remove)
    remove()
  }
}

/** Resolves to a function from a tree to its case. A first run in an empty repository shows what is built in. */
export async function observerOf(driver, program, scratch) {
  const files = { ...EMPTY_REPOSITORY.files, ...driver.stockFiles }
  const stock = await observeOnce(driver, program, scratch, { ...EMPTY_REPOSITORY, files })
  if (stock.preamble !== '')
    throw new Error(
      'The agent sent guidance in an empty repository. Its prompt has a new form, or there is a guidance file in or ' +
        `above \`${dirname(scratch)}\`: ${JSON.stringify(stock.preamble.slice(0, 200))}`,
    )
  return async (tree) => {
    const { preamble, onRead, skills, subAgents, outputStyle } = await observeOnce(driver, program, scratch, tree)
    return {
      preamble,
      ...(onRead !== undefined && { onRead }),
      skills: withoutBuiltIn(skills, stock.skills, tree),
      ...(subAgents && { subAgents: withoutBuiltIn(subAgents, stock.subAgents, tree) }),
      ...(outputStyle !== undefined && { outputStyle }),
    }
  }
}
