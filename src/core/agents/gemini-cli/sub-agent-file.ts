import { isRecord } from '../../formats/json'
import { parseLenientYaml } from '../../formats/lenient-yaml'
import { perContents } from '../../text/source-file'
import { code } from '../../text/words'
import { frontMatterIn } from './front-matter'

const KEYS = [
  ...['name', 'description', 'kind', 'display_name', 'tools'],
  ...['model', 'temperature', 'max_turns', 'timeout_mins', 'mcp_servers'],
]

// As its docs list them.
const TOOLS = [
  ...['read_file', 'read_many_files', 'write_file', 'replace', 'list_directory', 'glob', 'grep_search'],
  ...['search_file_content', 'run_shell_command', 'google_web_search', 'web_fetch', 'ask_user', 'write_todos'],
  ...['save_memory', 'activate_skill', 'get_internal_docs', 'enter_plan_mode', 'exit_plan_mode', 'complete_task'],
  ...['update_topic', 'list_mcp_resources', 'read_mcp_resource', '*'],
]

export type SubAgentReading = { name: string; description: string } | { rejected: string } | 'remote'

export const parseSubAgent = perContents(({ text }): SubAgentReading => {
  const frontMatter = frontMatterIn(text.replace(/^\uFEFF/, ''))
  if (typeof frontMatter !== 'string') return frontMatter
  const { value, error } = parseLenientYaml(frontMatter)
  if (error !== undefined) return { rejected: `Its front matter is not valid YAML: ${error}.` }
  if ([value].flat().some((each) => isRecord(each) && each.kind === 'remote')) return 'remote'

  const fields = isRecord(value) ? value : {}
  const { name, description, tools = [] } = fields
  if (typeof name !== 'string' || !/^[a-z0-9_-]+$/.test(name)) {
    return { rejected: 'It needs a `name` of only lower-case letters, digits, `-` and `_`.' }
  }
  if (typeof description !== 'string' || description === '') return { rejected: 'It needs a `description`.' }
  const key = Object.keys(fields).find((each) => !KEYS.includes(each))
  if (key !== undefined) return { rejected: `Gemini CLI does not allow the key ${code(key)} in its front matter.` }
  if (!Array.isArray(tools) || !tools.every((tool) => typeof tool === 'string')) {
    return { rejected: 'Its `tools` must be a list of names.' }
  }
  const tool = tools.find((each) => !TOOLS.includes(each) && !/^(mcp|tracker)_/.test(each))
  if (tool === undefined) return { name, description }
  return { rejected: `Its \`tools\` names ${code(tool)}, which is not among the tools that Gemini CLI documents.` }
})
