// The addresses of links and images in Markdown.
const LEADS = String.raw`\]\(\s{0,20}|^ {0,3}\[[^\]^\n][^\]\n]{0,200}\]:[ \t]{0,20}`
export const ADDRESS = new RegExp(
  [
    String.raw`(?<=(?:${LEADS})<)[^<>\n]{1,2000}(?=>)`,
    String.raw`(?<=${LEADS})(?:[^\s()<]|\([^\s()]{0,200}\)){1,2000}`,
    String.raw`(?<=\s(?:href|src)=")[^"\n]{1,2000}|(?<=\s(?:href|src)=')[^'\n]{1,2000}`,
  ].join('|'),
  'gm',
)
export const ABSOLUTE = /^(?:[a-z][a-z\d+.-]*:|[/\\~])/i

export function decoded(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}
