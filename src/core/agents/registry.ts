import type { Agent } from '../agent-kit/agent'
import { antigravity } from './antigravity'
import { claudeCode } from './claude-code'
import { cline } from './cline'
import { codex } from './codex'
import { copilotCli } from './copilot-cli'
import { copilotVscode } from './copilot-vscode'
import { cursor } from './cursor'
import { geminiCli } from './gemini-cli'
import { luxe } from './luxe'
import { nimlet } from './nimlet'
import { opencode } from './opencode'
import { pi } from './pi'
import { raunen } from './raunen'
import { shelley } from './shelley'

/** What `check` looks at unless it is told otherwise. Never add to it: a new agent would fail builds that passed. */
export const checkedByDefault: readonly Agent[] = [
  shelley,
  nimlet,
  luxe,
  raunen,
  claudeCode,
  codex,
  geminiCli,
  opencode,
  copilotCli,
  pi,
  cursor,
]

/** Every agent, in the order shown. No other code names one. */
export const agents: readonly Agent[] = [...checkedByDefault, copilotVscode, cline, antigravity]

/** What the app starts from if it finds none installed. */
export const mostUsed: readonly Agent[] = [claudeCode, codex, cursor, copilotVscode]
