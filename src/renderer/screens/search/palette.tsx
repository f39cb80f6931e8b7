import { Command } from 'cmdk'
import { Dialog } from 'radix-ui'
import { useState, type ReactElement, type ReactNode } from 'react'
import { COMMANDS, type CommandId } from '../../../shared/commands'
import type { FileHit } from '../../../shared/projects'
import { shortcutOf } from '../../state/keys'
import { baseName, fromHome } from '../../state/paths'
import { pathInProject, projectName, showProject, useProjects } from '../../state/projects'
import { go, openFile } from '../../state/route'
import { useAnswer } from '../../state/use-answer'
import { usePathFilter } from '../../state/use-path-filter'
import { closeDialog, returnFocus } from '../../ui/dialogs'
import { PathText } from '../../ui/path-text'
import { staleProps } from '../../ui/stale'
import { useWhenAnswered } from '../../ui/use-when-answered'
import { Hit } from './hit'
import { Unsearched } from './search-screen'
import './search.css'

const MAX_IN_GROUP = 6

interface Entry {
  key: string
  content: ReactNode
  run: () => void
  /** It was found for what was typed before. */
  isStale?: boolean
}

const fileEntry = (file: FileHit): Entry => ({
  key: file.project + file.path,
  content: (
    <>
      <PathText>{pathInProject(file)}</PathText>
      <span className="faint">{projectName(file.project)}</span>
    </>
  ),
  run: () => openFile(file.path),
})

/** Projects, files, skills, text and actions, from one box. */
export function Palette({ commands, run }: { commands: CommandId[]; run: (id: CommandId) => void }): ReactElement {
  const [query, setQuery] = useState('')
  const [chosen, setChosen] = useState<string>()
  const { value, earlier, isPending } = useAnswer(
    'search.all',
    query.trim() ? { query, limit: MAX_IN_GROUP } : undefined,
    'projects.changed',
  )
  const found = value ?? earlier
  const markStale = (entries: Entry[] = []): Entry[] => entries.map((entry) => ({ ...entry, isStale: isPending }))
  const words = query.toLowerCase().split(/\s+/)
  const matches = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word))
  const start = usePathFilter(query).trim()
  const projects = useProjects((state) => state.projects).filter(
    ({ path }) => matches(fromHome(path)) || path.startsWith(start),
  )

  const groups: Record<string, Entry[]> = {
    Projects: projects.slice(0, MAX_IN_GROUP).map(({ path }) => ({
      key: path,
      content: (
        <>
          {baseName(path)} <PathText isFaint>{fromHome(path)}</PathText>
        </>
      ),
      run: () => showProject(path),
    })),
    Actions: commands
      .filter((id) => id !== 'palette' && matches(COMMANDS[id].label))
      .map((id) => ({
        key: id,
        content: (
          <>
            {COMMANDS[id].label} <span className="spacer" /> <kbd>{shortcutOf(id)}</kbd>
          </>
        ),
        run: () => run(id),
      })),
    Files: markStale(found?.files.slice(0, MAX_IN_GROUP).map(fileEntry)),
    Skills: markStale(found?.skills.slice(0, MAX_IN_GROUP).map(fileEntry)),
    Text: markStale([
      ...(found?.hits ?? []).map((hit) => ({
        key: `${hit.path}:${hit.line}`,
        content: <Hit hit={hit} />,
        run: () => openFile(hit.path, hit.line),
      })),
      ...(found?.hasMore
        ? [{ key: 'more', content: 'Show all matches', run: () => go({ screen: 'search', query }) }]
        : []),
    ]),
  }
  const choices = Object.entries(groups)
    .flatMap(([heading, entries]) => entries.map((entry) => ({ id: `${heading} ${entry.key}`, entry })))
    .filter(({ entry }) => !entry.isStale)
  const highlighted = choices.find(({ id }) => id === chosen) ?? choices[0]
  const isEmpty = Object.values(groups).every((entries) => entries.length === 0)

  function pick(entry: Entry): void {
    closeDialog()
    entry.run()
  }
  const pickFirstFound = useWhenAnswered(query, isPending, () => {
    if (highlighted) pick(highlighted.entry)
  })
  function type(next: string): void {
    setQuery(next)
    setChosen(undefined)
  }

  return (
    <Dialog.Root open onOpenChange={closeDialog}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content className="dialog medium" aria-describedby={undefined} onCloseAutoFocus={returnFocus}>
          <Dialog.Title hidden>Search or jump</Dialog.Title>
          <Command
            className="picker palette"
            label="Search or jump"
            shouldFilter={false}
            vimBindings={false}
            loop
            value={highlighted?.id ?? ''}
            onValueChange={setChosen}
          >
            <Command.Input
              placeholder="Search text, projects, files, skills and actions"
              value={query}
              maxLength={2000}
              onValueChange={type}
              onKeyDown={({ key }) => key === 'Enter' && !highlighted && pickFirstFound()}
            />
            <Command.List label="Results">
              {Object.entries(groups).map(
                ([heading, entries]) =>
                  entries.length > 0 && (
                    <Command.Group key={heading} heading={heading}>
                      {entries.map((entry) => (
                        <Command.Item
                          key={entry.key}
                          value={`${heading} ${entry.key}`}
                          disabled={entry.isStale}
                          {...staleProps(entry.isStale ?? false)}
                          onSelect={() => pick(entry)}
                        >
                          {entry.content}
                        </Command.Item>
                      ))}
                    </Command.Group>
                  ),
              )}
            </Command.List>
            {isEmpty && (found ? found.waiting === 0 : !isPending) && (
              <p className="unsearched faint">Nothing matches.</p>
            )}
            {found && <Unsearched result={found} />}
          </Command>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  )
}
