// Takes an agent's own prose out of its records. A line stays only if it is known to be the tree's, or a landmark.
const CUT = '[…]'
const LANDMARKS = [
  /^\S*$/,
  /^ *<[\w-]+>\S*<\/[\w-]+>$/,
  /^<\/?[\w-]+(?: \w+="\S*")*>$/,
  /^ *- (?:`r\d+` = )?`?\$ROOT\S*$/,
  /^- \*\*Workspace Directories:\*\*$/,
  /^### (?:Skill roots|Available skills)$/,
  /^Available roles:$/,
  /^\S+: \{$/,
  /^Base directory for this skill: \S+$/,
]
/** What a listing puts round a name or a description. */
const LABEL = /^ *(?:- \S+: |## |<[\w-]+>)|(?: \((?:file|Tools): [^()]*\)|<\/[\w-]+>)$/g
const OPENING_TAG = /^<[\w-]+>(?=.)/

function withoutProse(text, own) {
  const stays = (line) => LANDMARKS.some((mark) => mark.test(line)) || own.includes(line.replace(LABEL, '').trim())
  const lines = text.split('\n').map((line) => (stays(line) ? line : `${OPENING_TAG.exec(line)?.[0] ?? ''}${CUT}`))
  return lines.join('\n').replace(/\[…\](?:\n+\[…\])+/g, CUT)
}

/** Of the definitions of tools, only the way to Codex's list of roles stays. */
function onlyRoles(value) {
  const hasRoles = (inner) => typeof inner === 'object' && JSON.stringify(inner).includes('Available roles:')
  if (Array.isArray(value)) return value.filter(hasRoles).map(onlyRoles)
  if (value.agent_type) return { agent_type: value.agent_type }
  const kept = Object.entries(value).filter(([key, inner]) => key === 'name' || key === 'type' || hasRoles(inner))
  return Object.fromEntries(kept.map(([key, inner]) => [key, hasRoles(inner) ? onlyRoles(inner) : inner]))
}

/** `own` holds every text that may stay: the tree's, and the guidance with its wrapper. */
export function lessProse(record, own) {
  return JSON.parse(
    JSON.stringify(record, (key, value) => {
      if (key === 'tools' && Array.isArray(value)) return onlyRoles(value)
      return typeof value === 'string' ? withoutProse(value, own) : value
    }),
  )
}
