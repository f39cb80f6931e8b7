import { isRecord, stringsIn, valueAt } from '../../formats/json'
import { parseToml } from '../../formats/toml'
import { hasAny, type Manifest } from './manifest'

const MANAGERS = [
  { name: 'uv', install: 'uv sync' },
  { name: 'poetry', install: 'poetry install' },
  { name: 'pdm', install: 'pdm install' },
]

const CONFIG_FILES: Record<string, string[]> = {
  pytest: ['pytest.ini', 'conftest.py'],
  ruff: ['ruff.toml', '.ruff.toml'],
  flake8: ['.flake8'],
  mypy: ['mypy.ini', '.mypy.ini'],
  pyright: ['pyrightconfig.json'],
}

export const pyproject: Manifest = {
  names: ['pyproject.toml'],
  commands(text, { files, folder, upward }) {
    const { value, error } = parseToml(text)
    if (error !== undefined) return { error }
    const lockedIn = (at: string): typeof MANAGERS => MANAGERS.filter(({ name }) => hasAny(files, at, [`${name}.lock`]))
    const [manager] = [
      ...lockedIn(folder),
      ...MANAGERS.filter(({ name }) => valueAt(value, 'tool', name)),
      ...upward.flatMap(lockedIn),
    ]
    const dependencies = dependenciesOf(value)

    /** The first command whose tool the project depends on or configures. */
    function firstOf(...commands: string[]): string | undefined {
      for (const command of commands) {
        const [tool = ''] = command.split(' ')
        const dependency = dependencies.find(({ name }) => name === tool)
        if (!dependency && !valueAt(value, 'tool', tool) && !hasAny(files, folder, CONFIG_FILES[tool] ?? [])) continue
        const option = manager?.name === 'uv' ? (dependency?.option ?? '') : ''
        return manager ? `${manager.name} run ${option}${command}` : command
      }
      return undefined
    }

    const isBuilt = valueAt(value, 'build-system') !== undefined
    return {
      value: {
        install: manager?.install ?? (isBuilt || valueAt(value, 'project') ? 'pip install -e .' : undefined),
        build: isBuilt && manager ? `${manager.name} build` : undefined,
        test: firstOf('pytest'),
        lint: firstOf('ruff check .', 'flake8', 'pylint .'),
        format: firstOf('black .', 'ruff format .'),
        typecheck: firstOf('mypy .', 'pyright', 'basedpyright', 'ty check'),
      },
    }
  },
}

/** `option` is what uv needs to bring in a dependency that it does not install by default. */
function dependenciesOf(project: unknown): { name: string; option?: string }[] {
  const table = (...keys: string[]): [string, unknown][] => {
    const found = valueAt(project, ...keys)
    return isRecord(found) ? Object.entries(found) : []
  }
  const named = (requirements: unknown, option?: string): ReturnType<typeof dependenciesOf> =>
    (isRecord(requirements) ? Object.keys(requirements) : stringsIn(requirements)).map((requirement) => ({
      name: /[\w.-]+/.exec(requirement)?.[0].toLowerCase() ?? '',
      option,
    }))
  // A group's name goes into a command, so it has to be a plain word.
  const groups = (...keys: string[]): [string, unknown][] => table(...keys).filter(([name]) => /^\w[\w.-]*$/.test(name))
  return [
    named(valueAt(project, 'project', 'dependencies')),
    named(valueAt(project, 'dependency-groups', 'dev')),
    named(valueAt(project, 'tool', 'uv', 'dev-dependencies')),
    ...['dependencies', 'dev-dependencies'].map((key) => named(valueAt(project, 'tool', 'poetry', key))),
    ...table('tool', 'poetry', 'group').map(([, group]) => named(valueAt(group, 'dependencies'))),
    ...table('tool', 'pdm', 'dev-dependencies').map(([, group]) => named(group)),
    ...groups('dependency-groups').map(([name, group]) => named(group, `--group ${name} `)),
    ...groups('project', 'optional-dependencies').map(([name, extra]) => named(extra, `--extra ${name} `)),
  ].flat()
}
