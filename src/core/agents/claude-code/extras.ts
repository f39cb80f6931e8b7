import type { Extra } from '../../agent-kit/extras'
import type { Run } from '../../agent-kit/run'
import { hooks } from './hooks'
import { mcpServers } from './mcp-servers'
import { settingTexts } from './setting-texts'
import { styles } from './styles'
import { subAgents } from './sub-agents'

export function extras(run: Run): Extra[] {
  const agents = subAgents(run)
  return [
    ...agents.map(({ extra }) => extra),
    ...styles(run),
    ...settingTexts(run, agents),
    ...hooks(run),
    ...mcpServers(run),
  ]
}
