export interface GitConfigEntry {
  /** In lower case. */
  section: string
  /** What stands in quotes after the section's name. */
  subsection?: string
  /** In lower case. */
  key: string
  /** Absent for a key that stands alone, which means true. */
  value?: string
}

const LINE = /^[ \t]*(?=\S)(?:\[((?:"[^"\n]*"|[^\]"\n]){0,1024})\][ \t]*)?(?:([\w-]+)[ \t]*(?:=(.*))?)?/gm

/** The entries of one git configuration file, in order. Includes are not followed. */
export function gitConfigEntries(text: string): GitConfigEntry[] {
  // A backslash at the end of a line continues it, unless it is itself escaped or ends a comment.
  const joined = text.replace(/^\uFEFF/, '').replace(/(^[ \t]*[#;].*|\\\\)|\\\r?\n/gm, '$1')
  return entriesByLine(joined)
}

/** The last value of a key, for plain files: each line is taken by itself. Names are given in lower case. */
export function gitConfigValue(text: string, section: string, key: string): string | undefined {
  return entriesByLine(text).findLast(
    (entry) => entry.section === section && !entry.subsection && entry.key === key && entry.value !== undefined,
  )?.value
}

function entriesByLine(text: string): GitConfigEntry[] {
  const entries: GitConfigEntry[] = []
  let header: Pick<GitConfigEntry, 'section' | 'subsection'> = { section: '' }
  for (const [, title, key, written] of text.matchAll(LINE)) {
    if (title !== undefined) {
      const [section = '', subsection] = title.split('"')
      header = { section: section.trim().toLowerCase(), subsection: subsection?.replace(/\\(.)/g, '$1') }
    }
    if (key) entries.push({ ...header, key: key.toLowerCase(), value: written && unquoted(written) })
  }
  return entries
}

function unquoted(written: string): string {
  const withoutComment = written.replace(/("[^"]*")|[#;].*/g, '$1')
  return withoutComment.trim().replace(/\\(["\\])|"/g, '$1')
}
