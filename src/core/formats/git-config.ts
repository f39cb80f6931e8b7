/** The last value of a key in a git configuration file. Names are given in lower case; includes are not followed. */
export function gitConfigValue(text: string, section: string, key: string): string | undefined {
  let current: string | undefined
  let value: string | undefined
  for (const [, header, name, written] of text.matchAll(
    /^[ \t]*(?=\S)(?:\[(.*?)\][ \t]*)?(?:([\w-]+)[ \t]*=(.*))?/gm,
  )) {
    current = header?.trim().toLowerCase() ?? current
    if (current === section && name?.toLowerCase() === key) value = written
  }
  const withoutComment = value?.replace(/("[^"]*")|[#;].*/g, '$1')
  return withoutComment?.trim().replace(/\\(["\\])|"/g, '$1')
}
