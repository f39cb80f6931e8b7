// The use cases that can take long. Each runs as a job, off the thread that serves previews and the editor.
import path from 'node:path'
import {
  CachedDisk,
  crawlAgain,
  effectOfChange,
  inspect,
  judgeRuns,
  nearCopies,
  noDependencies,
  planChange,
  projectDetail,
  recordingDisk,
  shareCandidates,
  shareUnion,
  slimming,
  useOf,
  withSharedScans,
  type CountTokens,
  type Dependencies,
  type Machine,
  type Task,
} from '../../core'
import type { Caller } from '../../shared/api'
import type { Host } from '../platform/host'
import { inSlices } from '../platform/in-slices'
import { nodeDisk } from '../platform/node-disk'
import { withSteadyBytes } from '../platform/steady-bytes'
import { tokenCounter } from '../platform/tokens'
import { projectChanges } from './revisions'
import { findTranscripts } from './transcripts/find'
import { readTranscripts } from './transcripts/read'

const JOBS = {
  inspect,
  projectChanges,
  crawlAgain,
  projectDetail,
  shareCandidates,
  shareUnion,
  slimming,
  nearCopies,
  planChange,
  effectOfChange,
  findTranscripts,
  readTranscripts,
  judgeRuns,
  useOf,
}
const SLICE_MILLISECONDS = 10

export type JobName = keyof typeof JOBS
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1]

export interface Job<Name extends JobName = JobName> {
  name: Name
  input: JobInput<Name>
  host: Host
}

export interface JobOutcome<Name extends JobName = JobName> {
  result: ReturnType<(typeof JOBS)[Name]> extends Task<infer Result> ? Result : never
  /** The paths that it asked about. */
  dependencies: Dependencies
}

export type RunJob = <Name extends JobName>(job: Job<Name>, caller: Caller) => Promise<JobOutcome<Name>>

const steadyDisk = withSteadyBytes(nodeDisk)

/** Runs a job on this thread, on the disk as it is now. */
export async function runJob<Name extends JobName>(
  { name, input, host }: Job<Name>,
  caller: Caller,
): Promise<JobOutcome<Name>> {
  const useCase = JOBS[name] as (machine: Machine, input: unknown, countTokens: CountTokens) => Task<never>
  const dependencies = noDependencies()
  // Below the cache, which is this job's alone, so that each path is noted once.
  const disk = new CachedDisk(recordingDisk(withSharedScans(steadyDisk, path), path, dependencies), path)
  const countTokens = await tokenCounter()
  const task = useCase({ ...host, disk, countTokens }, input, countTokens)
  return { result: await inSlices(task, caller, SLICE_MILLISECONDS), dependencies }
}
