import { byName, type Commands, type Manifest } from './manifest'

// With any of these, `install` puts the program on the system instead of fetching what it needs.
const INSTALLS_PROGRAM = /DESTDIR|[({]\s?prefix\b|\/usr\/|\b(?:cargo|go) install\b|\binstall -[Dm]/i

function commandsOf(runner: string, targets: string[], text: string): Commands {
  const usable = INSTALLS_PROGRAM.test(text) ? targets.filter((name) => name !== 'install') : targets
  return byName(usable, (name) => `${runner} ${name}`)
}

export const makefile: Manifest = {
  names: ['GNUmakefile', 'makefile', 'Makefile'],
  commands(text) {
    const targets: string[] = []
    let isInDefine = false
    for (const line of text.replaceAll('\\\n', ' ').split('\n')) {
      if (/^(?:(?:export|override) )?define\s/.test(line)) isInDefine = true
      else if (/^endef\b/.test(line)) isInDefine = false
      // An `=` before any recipe or comment makes the line set a variable.
      else if (!isInDefine) targets.push(...(/^(?!\t)([^:=#]+):(?![^;#=]*=)/.exec(line)?.[1]?.split(/\s+/) ?? []))
    }
    const build = targets.includes('all') ? 'make all' : undefined
    return { value: { build, ...commandsOf('make', targets, text) } }
  },
}

export const justfile: Manifest = {
  names: ['justfile', 'Justfile', 'JUSTFILE', '.justfile'],
  commands(text) {
    const recipes = text.split('\n').flatMap((line) => {
      const unquoted = line.replace(/"[^"]*"|'[^']*'/g, '_')
      const [, name, parameters = ''] = /^@?([\w-]+)( [^:#]*)?:(?!=)/.exec(unquoted) ?? []
      const needsArgument = parameters.split(' ').some((each) => /^\+?\$?[\w-]+$/.test(each))
      return /^alias ([\w-]+) *:=/.exec(line)?.[1] ?? (name && !needsArgument ? name : [])
    })
    return { value: commandsOf('just', recipes, text) }
  },
}
