// Everything that the page can ask of the machine, and be told by it. Both doors and both ends get their types here.
import type { z } from 'zod'
import type { Progress } from '../core'
import { activityCalls } from './calls/activity'
import { appCalls, refreshCall } from './calls/app'
import { draftCalls, editorCalls, templateCalls } from './calls/editor'
import { findingCalls } from './calls/findings'
import { historyCalls } from './calls/history'
import { libraryCalls } from './calls/library'
import { originCalls } from './calls/origins'
import { previewCalls } from './calls/preview'
import { projectCalls } from './calls/projects'
import { sectionCalls } from './calls/sections'
import { skillCalls } from './calls/skills'
import type { CommandId } from './commands'
import type { Notice, Settings } from './models'

/** The calls that are answered in the worker. */
export const engineCalls = {
  ...refreshCall,
  ...previewCalls,
  ...projectCalls,
  ...editorCalls,
  ...templateCalls,
  ...historyCalls,
  ...skillCalls,
  ...originCalls,
  ...findingCalls,
  ...sectionCalls,
  ...libraryCalls,
  ...activityCalls,
}
export const calls = { ...appCalls, ...draftCalls, ...engineCalls }

export interface Events {
  /** Something on the disk has changed that an earlier answer rested on. */
  'preview.stale': null
  /** The projects, or what is known of them. */
  'projects.changed': null
  'projects.finding': { search?: string; folders: number; repositories: number }
  'history.changed': null
  /** `writer` is the id of the draft, if one was put. */
  'drafts.changed': { path: string; writer?: string }
  'templates.changed': null
  /** Consent or the runs have changed, so every answer about activity is stale. */
  'activity.changed': null
  /** How far a read of transcripts has come, in bytes. */
  'activity.reading': { done: number; total: number }
  'settings.changed': Settings
  /** The app was asked, from outside, to show a folder. */
  'app.open': { folder: string }
  /** From the application menu. */
  'app.command': CommandId
  'app.notice': Notice
  /** How far a call has come that was sent with this request id. Only long work tells, and it can be cancelled. */
  'app.progress': Progress & { request: string }
}

export type CallName = keyof typeof calls
export type Input<Name extends CallName> = z.infer<(typeof calls)[Name]['input']>
export type Output<Name extends CallName> = ReturnType<(typeof calls)[Name]['output']>
/** What a handler knows of the call that it answers. */
export interface Caller {
  /** Aborted when the caller cancels. */
  signal: AbortSignal
  progress(progress: Progress): void
}

export type Handlers<Names extends CallName = CallName> = {
  [Name in Names]: (input: Input<Name>, caller: Caller) => Output<Name> | Promise<Output<Name>>
}

export type AppEvent = { [Name in keyof Events]: { name: Name; payload: Events[Name] } }[keyof Events]
export type Reply<Value = unknown> = { ok: true; value: Value } | { ok: false; error: string }

/** What a door gives the page. */
export interface Bridge {
  /** `request` is an id of the page's choosing, which `app.cancel` and `app.progress` name the call by. */
  call(name: CallName, input: unknown, request?: string): Promise<Reply>
  listen(listener: (event: AppEvent) => void): void
  /** The path of a dropped file. Browsers do not reveal it. */
  pathOf?(file: File): string
}

/** What the desktop's preload script gives the page. A reply is JSON, since an object is copied in one slow step for each property. */
export interface DesktopBridge extends Required<Omit<Bridge, 'call'>> {
  call(...call: Parameters<Bridge['call']>): Promise<string>
}
