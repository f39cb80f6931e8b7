// All that the rest of the app may take from core.

// The use cases. Each takes a machine and plain data, and gives plain data.
export { judgeRuns, runDetail, useOf, type Judged } from './use-cases/activity'
export { check, fixChecked, projectsAt, type CheckRequest, type CheckResult } from './use-cases/check'
export { checkChange, compareSides, type BeforeAndAfter } from './use-cases/compare-sides'
export { crawlAgain } from './use-cases/crawl-again'
export { effectOfChange, type Consequences } from './use-cases/effect-of-change'
export { effectOfEdit, type EditEffect, type EditRequest } from './use-cases/effect-of-edit'
export { filesToKeep } from './use-cases/files-to-keep'
export { inspect, listProject, withFilesOf, type Inspection } from './use-cases/inspect'
export { outline, type Outline, type OutlineRow, type Room } from './use-cases/outline'
export { planChange, type ChangeRequest } from './use-cases/plan-change'
export { planInit } from './use-cases/plan-init'
export { contextIn, diff, matrix, preview, why, type AgentContext, type Comparison } from './use-cases/preview'
export { projectDetail } from './use-cases/project-detail'
export { countSizes, transcriptFolders, TranscriptReader, type Uncounted } from './use-cases/read-transcripts'
export { skillDetail, skillsIn, tryMessage, type Listing, type SkillDetail } from './use-cases/skills'
export { slimming, type Slimming } from './use-cases/slimming'

// The shapes of their answers.
export type {
  Coverage,
  JudgedRun,
  Match,
  Measure,
  Measured,
  PassedOver,
  RunCount,
  RunDetail,
  RunSummary,
  StartFolder,
  UnusedSkills,
  Use,
  UseRow,
} from './activity/types'
export type { Fate, Scope, Skill, Source } from './agent-kit/types'
export type { Mark } from './changes/edit-effect'
export type { Effect } from './changes/effect'
export type { KnownProject } from './changes/surroundings'
export type { LostText } from './findings/lost-text'
export type { Target } from './findings/target'
export type { Proof } from './fixes/prove'
export type { CostPart } from './preview/context'
export type { CountTokens } from './preview/cost'
export type { DiffLine, DiffRow, LineDiff } from './preview/line-diff'
export type { Matrix, MatrixRow } from './preview/matrix'
export type { StartupCost } from './preview/startup'
export type { Channel, Preview, PreviewSegment } from './preview/types'
export type { Answer } from './preview/why'
export type { Crawl } from './projects/crawl'
export type {
  Cell,
  FileDetail,
  FolderDetail,
  IndexedFile,
  Load,
  Project,
  ProjectDetail,
  Reader,
  Summary,
} from './projects/types'
export type { ChangedFinding, Difference, DifferenceRow, Lines, Loss, Spot } from './revisions/types'
export type { CatalogEntry, SkillVerdict } from './skills/catalog'
export type { SkillAction } from './skills/requests'
export type { Filled, Purpose, Template } from './templates/types'

// Agents, and small questions about files, changes and findings.
export { isKnown, type Agent, type Facts } from './agent-kit/agent'
export { agentsInUse, agentsToCheck, installedAgents } from './agents/installed'
export { folderGovernedBy, kindOf } from './agents/names'
export { agents } from './agents/registry'
export { agentById, selectAgents } from './agents/select'
export { contentsAt, replacing, writingThrough, type Change } from './changes/change'
export { editorText, savedLike } from './changes/edited-text'
export { PlanBuilder, skipping, type NamedPlan, type Plan } from './changes/plan'
export { safeToShow, settingsFormatOf, withoutPrivateValues, withPrivateValuesOf } from './changes/private-values'
export { withSettingUndone } from './changes/setting-undo'
export { CONFIG_NAME, dismissalKey, findingId, hasBudget } from './findings/config'
export { asUtf8, encodingNamed, encodingTroubleOf } from './findings/conversion'
export { bySeverity } from './findings/findings'
export { narrowedDismissal } from './findings/fingerprints'
export { withSecretsMasked } from './findings/masks'
export { masked, secretsIn, secretsOf } from './findings/secrets'
export { FINDING_IDS, SEVERITIES, type Finding, type FindingId, type Severity } from './findings/types'
export { partialSummary } from './fixes/fix-request'
export { moveOptions, type ChosenMove, type MoveOption } from './fixes/sections/move-request'
export { shareCandidates, shareUnion, type ShareCandidate, type Union } from './fixes/share-request'
export { identityOf } from './preview/arrival'
export { childFolders, completePath, type FolderEntry } from './preview/browse'
export { readTypedVariable } from './agents/path-variables'
export { looksFull, readTypedPath, resolveTyped } from './disk/typed-path'
export { checkReadFile, fileNamed, openPlace } from './preview/open-place'
export { isMemory, personalPlaces, requireEditable } from './projects/editable'
export { declaresPrograms } from './projects/program-files'
export { findRepositories, type FindProgress } from './projects/find'
export { isPersonalPath, nowhere, personalFolders, personalLocations, type PersonalLocation } from './projects/personal'
export { pluginFileTest, pluginRefusal } from './projects/plugin-files'
export { isGuidance } from './projects/project-index'
export { adoptedBy, leadsOutside } from './projects/trust'
export { namesIn } from './skills/bundle'
export { compareSkills, withBundleStamps } from './skills/bundle-compare'
export { placeFor, type ChosenSkill } from './skills/chosen'
export { isLinkedIn } from './skills/linked'
export { keyOf, rowOf, type SkillRow } from './skills/rows'
export { builtInTemplates } from './templates/built-in'
export { fillTemplate } from './templates/fill'
export { personalFileFor, proposeFiles, type Proposal } from './templates/propose'

// The library: shared sections and personal rules.
export { basesIn, findCopies, hasGoneOn, isOutOfStep, needsBase } from './library/copies'
export { conflictOf, type SectionConflict } from './library/copy-actions'
export { isLibraryFile, readLibrary, requireSection, sectionNamed } from './library/folder'
export { MENTIONS_MARKER, keyOf as sectionKey } from './library/markers'
export { nearCopies, type NearCopies } from './library/near-copies'
export { personalReach, type PersonalReach } from './library/personal'
export { toCommit, type ToCommit } from './library/to-commit'
export type { Bases, Copy, CopyAt, Holder, Library, SectionRow, SectionState, SharedSection } from './library/types'
export { filesForSections, mayHoldSections, sectionRows } from './use-cases/library'

// Skills with an origin.
export { asInstalled, type Candidate, type Resolution } from './install/candidate'
export { describeCandidate, isVersion, type Description } from './install/describe'
export { readLocalSource } from './install/local-source'
export type { Conflict } from './install/merge-skill'
export { requireSafeFolder, upstreamOf, type SourceFolder, type Upstream } from './install/upstream'
export { NOT_PART, requireSourceWithinSize, requireWithinCount, requireWithinSize, type Bundle } from './skills/bundle'
export { skillsAmong } from './skills/find-skills'
export { asHashed } from './skills/origins/folder-hash'
export { hashIn, sourceIn, textAt } from './skills/origins/lock-entry'
export { folderNameOf } from './skills/origins/lock-file'
export { Locks, type Evidence, type Locked, type MissingSkill } from './skills/origins/locks'
export {
  looksLikePath,
  parseGitSource,
  PROTOCOLS,
  sourceName,
  withoutLogins,
  withRef,
  type GitSource,
  type SkillSource,
} from './skills/origins/source'

// Runs, as transcripts tell of them.
export { noNotes, type Sent } from './activity/notes'
export type { Past, PastVersion, PastWanted } from './activity/past'
export {
  coverageOf,
  lastRunsIn,
  runsIn,
  runsOf,
  strayUsesOf,
  summaryOf,
  type AgentRun,
  type NotedTranscript,
  type RunFilter,
  type StrayUse,
} from './activity/runs'
export { runsOverTime, runsTouched, startFolders } from './activity/weight'
export { HEAD_BYTES, type Named, type Transcripts } from './agent-kit/transcripts'

// What main needs to give core a disk, to run its tasks and to word its answers.
export { groupBy } from './base/group-by'
export { InputError } from './base/input-error'
export { runTask, type Progress, type Task } from './base/task'
export { CachedDisk } from './disk/cached-disk'
export { ABSENT, isSame, type Contents, type SettingsFormat, type Write } from './disk/contents'
export {
  DiskChanges,
  hasChanged,
  isAffectedBy,
  noDependencies,
  recordingDisk,
  wasFile,
  type Dependencies,
  type DiskChange,
} from './disk/dependencies'
export {
  Failure,
  MAX_FILE_BYTES,
  type Disk,
  type Entry,
  type EntryKind,
  type FailureCode,
  type Stat,
  type TreeResult,
  type TreeSearch,
} from './disk/disk'
export { Files } from './disk/files'
export { branchOf, findRepository, reftableHead, type Repository } from './disk/git'
export { entryAt, isInGit, linkChain, newEntryAt } from './disk/links'
export { abbreviateHome, ancestors, isWithin, slashRelative } from './disk/paths'
export { Place, withWrites, type Machine } from './disk/place'
export { searchTree } from './disk/search-tree'
export { withSharedScans } from './disk/shared-scans'
export { folded, ignoresCase, inOtherCase, spelledPath } from './disk/spelling'
export { stampOf } from './disk/stamps'
export { gitConfigValue } from './formats/git-config'
export { timeOfUpdate, type Inflate } from './formats/reftable'
export type { Cause } from './text/segment'
export { SourceFile } from './text/source-file'
export { code, count, list, number } from './text/words'
export { misplacedSkills } from './use-cases/misplaced-skills'
