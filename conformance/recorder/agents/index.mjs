// A driver knows how to start one agent, and where the guidance lies in its requests:
//   npmPackage, program  the release, and its executable under node_modules
//   oldestNode           if it is a script
//   method               one sentence, saved with the recording
//   api, readTool        the mock's wire format, and the `[name, input]` of a call that reads a file
//   stockFiles           what an empty home needs, if anything, for the agent to name all that is built in
//   session              `({ sandbox, scratch, prompt, resume, flags })` to the `{ args, env }` of a start that keeps a transcript
//   observe              `({ sandbox, scratch, start, context })` to `{ preamble, onRead, skills }`, and with `context`
//                        also the `subAgents` and `outputStyle` that the agent has; built-in ones are included
// `start({ args, env })` resolves to `{ requests, output }`: one request, and a second if the tree has a `read`.
// It also takes `replies` of the driver's own, and `untilExit` for a command that asks no model.
import claudeCode from './claude-code.mjs'
import cline from './cline.mjs'
import codex from './codex.mjs'
import copilotCli from './copilot-cli.mjs'
import geminiCli from './gemini-cli.mjs'
import opencode from './opencode.mjs'
import pi from './pi.mjs'

export const drivers = {
  'claude-code': claudeCode,
  cline,
  codex,
  'copilot-cli': copilotCli,
  'gemini-cli': geminiCli,
  opencode,
  pi,
}
