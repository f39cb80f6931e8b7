// All that the rest of the app may take from core.

// The use cases. Each takes a machine and plain data, and gives plain data.
export { check, fixChecked, projectsAt, type CheckRequest } from './use-cases/check'
export { filesOf, inspect, listProject, withFilesOf, type Inspection } from './use-cases/inspect'

// The shapes of their answers.
export type { Fate, Scope, Skill, Source, Usage } from './agent-kit/types'
export type { Channel, Preview, PreviewSegment } from './preview/types'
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
export type { Filled, Purpose, Template } from './templates/types'

// Agents, and small questions about files, changes and findings.
export { isKnown, type Agent, type Facts, type PersonalPlace } from './agent-kit/agent'
export { Run } from './agent-kit/run'
export { agentsInUse, installedAgents } from './agents/installed'
export { folderGovernedBy, kindOf, PLAIN_NAME, toolFolders } from './agents/names'
export { agents } from './agents/registry'
export { agentById, selectAgents } from './agents/select'
export { contentsAt, entryAt, replacing, writingThrough, type Change } from './changes/change'
export { editEffectOn, strippedMarks, type EditEffectOnAgent, type Mark } from './changes/edit-effect'
export { editorText, savedLike } from './changes/edited-text'
export { effectOn, type Effect, type Pair } from './changes/effect'
export { hintsFor } from './changes/hints'
export { inSequence, type Plan } from './changes/plan'
export { planFileRename } from './changes/rename'
export { settingWrite } from './changes/setting-edit'
export { dismissalKey, findingId } from './findings/config'
export { bySeverity } from './findings/findings'
export { principalOf } from './findings/rules/absent'
export { auditOf, findingsOfTarget, openTarget, type AuditTarget, type Target } from './findings/target'
export { hasSubstance, isLocalName, isMisencoded } from './findings/texts'
export { SEVERITIES, type Finding, type FindingId, type Severity } from './findings/types'
export { planBulkEdit } from './fixes/bulk'
export { provenFixes, sideEffectsOf } from './fixes/prove'
export { asUtf8 } from './fixes/rewrites'
export { planSharing } from './fixes/share'
export { withWaysOut } from './fixes/ways-out'
export { AgentView } from './preview/agent-view'
export { identityOf } from './preview/arrival'
export { withTokens, type CountTokens } from './preview/cost'
export { differencesBetween } from './preview/differences'
export { Explainer } from './preview/explainer'
export { diffTexts, type DiffLine, type DiffRow, type LineDiff } from './preview/line-diff'
export { matrixOf, type Matrix, type MatrixRow } from './preview/matrix'
export { guidanceInProject } from './preview/nearby'
export { checkReadFile, openPlace, resolveTyped } from './preview/open-place'
export { previewsOf } from './preview/preview'
export { whyFile, whyText, type Answer } from './preview/why'
export { AgentInProject } from './projects/agent-in-project'
export { crawl, type Crawl } from './projects/crawl'
export { findRepositories, type FindProgress } from './projects/find'
export { indexPersonal, isPersonalPath, nowhere, personalLocations, type PersonalLocation } from './projects/personal'
export { indexProject, isGuidance } from './projects/project-index'
export { folderDetail } from './projects/summary'
export { planCopy, planDelete, planRename } from './skills/actions'
export { bestHome, planAvailability, planSharedMove } from './skills/availability'
export { proveCarried } from './skills/bundle-copy'
export { ownFolder, type Located } from './skills/bundle-folder'
export { folderOf, namesIn } from './skills/bundle'
export { catalogOf, type CatalogEntry, type SkillVerdict } from './skills/catalog'
export { keyOf, rowOf, type SkillRow } from './skills/rows'
export { formatProblems, readSkillFile } from './skills/skill-file'
export { builtInTemplates } from './templates/built-in'
export { fillTemplate } from './templates/fill'
export { personalFileFor, proposeFiles, type Proposal } from './templates/propose'

// What main needs to give core a disk, to run its tasks and to word its answers.
export { groupBy } from './base/group-by'
export { InputError } from './base/input-error'
export { runTask, type Progress, type Task } from './base/task'
export { CachedDisk } from './disk/cached-disk'
export { ABSENT, isSame, type Contents, type Write } from './disk/contents'
export { Dependencies, DiskChanges, type DiskChange } from './disk/dependencies'
export {
  Failure,
  MAX_FILE_BYTES,
  type Disk,
  type EntryKind,
  type FailureCode,
  type TreeResult,
  type TreeSearch,
} from './disk/disk'
export { Files } from './disk/files'
export { branchOf, findRepository, repositoryAt } from './disk/git'
export { abbreviateHome, ancestors, isWithin, slashRelative } from './disk/paths'
export { Place, withWrites, type Machine } from './disk/place'
export { searchingTree, searchTree } from './disk/search-tree'
export { stampOf } from './disk/stamps'
export { gitConfigValue } from './formats/git-config'
export type { Cause } from './text/segment'
export { Text } from './text/text'
export { code, count, list, number } from './text/words'
