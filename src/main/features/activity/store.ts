// The user's answer, and what has been read. The app and the command share both.
import { open, readFile, rm } from 'node:fs/promises'
import path from 'node:path'
import { z } from 'zod'
import { InputError } from '../../../core'
import type { Consent } from '../../../shared/activity'
import { JsonStore } from '../../platform/json-store'
import { withLock } from '../../platform/lock'
import { retryWhileHeld } from '../../platform/while-held'
import { causeOf, writeWhole } from '../../platform/write-whole'
import type { ReadTranscript } from '../transcripts/read'
import { fromStored, isFromNewerVersion, toStored } from './stored-form'

const answerSchema = z.looseObject({ consent: z.enum(['unasked', 'given', 'refused']).default('unasked') })

/** The notes are not in a `JsonStore`, which would keep a damaged copy where "forget" does not find it. */
export class ActivityStore {
  readonly file: string
  private readonly temporary: string
  private readonly answer: JsonStore<z.infer<typeof answerSchema>>

  constructor(
    dataFolder: string,
    private readonly tell: (text: string) => void,
  ) {
    this.file = path.join(dataFolder, 'activity.json')
    this.temporary = `${this.file}.foreword-tmp`
    this.answer = new JsonStore(path.join(dataFolder, 'activity-consent.json'), 1, answerSchema, tell)
  }

  async consent(): Promise<Consent> {
    return (await this.answer.read()).consent
  }

  async allow(): Promise<void> {
    await this.answer.update((old) => ({ ...old, consent: 'given' }))
  }

  /** The answer is stored first, so that a read which ends later finds it and keeps nothing. */
  async forget(): Promise<void> {
    try {
      await this.answer.update((old) => ({ ...old, consent: 'refused' }))
    } finally {
      await withLock(this.file, async () => {
        for (const at of [this.file, this.temporary]) await retryWhileHeld(() => rm(at, { force: true }))
      }).catch((error: unknown) => {
        throw new InputError(`${this.file} cannot be deleted: ${causeOf(error)}.`)
      })
    }
  }

  async load(): Promise<ReadTranscript[]> {
    return fromStored(await readFile(this.file, 'utf8').catch(() => ''))
  }

  /** It only saves time, so a failure is told and no more. */
  async save(transcripts: readonly ReadTranscript[]): Promise<void> {
    await withLock(this.file, async () => {
      if ((await this.consent()) === 'refused' || (await this.isNewer())) return
      await rm(this.temporary, { force: true })
      await writeWhole(this.file, toStored(transcripts), { temporary: this.temporary, mode: 0o600, isDurable: false })
    }).catch((error: unknown) => this.tell(`${this.file} cannot be written: ${causeOf(error)}.`))
  }

  private async isNewer(): Promise<boolean> {
    const handle = await open(this.file).catch(() => undefined)
    try {
      return isFromNewerVersion((await handle?.read(Buffer.alloc(64), 0, 64, 0))?.buffer.toString() ?? '')
    } finally {
      await handle?.close()
    }
  }
}
