import { randomUUID } from 'node:crypto'
import path from 'node:path'
import { z } from 'zod'
import {
  builtInTemplates,
  Files,
  fillTemplate,
  InputError,
  personalFileFor,
  proposeFiles,
  type Template,
} from '../../../core'
import type { Handlers } from '../../../shared/api'
import type { templateCalls } from '../../../shared/calls/editor'
import { JsonStore } from '../../platform/json-store'
import type { EngineContext } from '../context'
import type { Workspace } from '../projects/workspace'

const schema = z.looseObject({
  templates: z.array(z.looseObject({ id: z.string(), title: z.string(), body: z.string() })).default([]),
})

type Own = z.infer<typeof schema>['templates']

export function templateStore(context: EngineContext): JsonStore<z.infer<typeof schema>> {
  return new JsonStore(path.join(context.dataFolder, 'templates.json'), 1, schema, context.tell)
}

export function templateHandlers(context: EngineContext, workspace: Workspace): Handlers<keyof typeof templateCalls> {
  const store = templateStore(context)
  async function all(): Promise<Template[]> {
    const own = (await store.read()).templates
    return [
      ...own.map((each): Template => ({ ...each, about: '', purpose: 'section', isOwn: true })),
      ...builtInTemplates,
    ]
  }
  async function change(apply: (own: Own) => Own): Promise<void> {
    await store.update((stored) => ({ ...stored, templates: apply(stored.templates) }))
    context.emit({ name: 'templates.changed', payload: null })
  }
  return {
    'templates.list': all,
    async 'templates.fill'({ id, path: file }) {
      const template = (await all()).find((each) => each.id === id)
      if (!template) throw new InputError('That template is gone.')
      const machine = context.freshMachine()
      workspace.requireEditable(machine, file)
      return fillTemplate(template, new Files(machine.disk, path), file)
    },
    'templates.add': (template) => change((own) => [...own, { id: randomUUID(), ...template }]),
    'templates.remove': ({ id }) => change((own) => own.filter((each) => each.id !== id)),
    'templates.propose': (wish) => proposeFiles(context.freshMachine(), wish),
    'templates.personalFile': ({ agents }) => personalFileFor(context.freshMachine(), agents),
  }
}
