import { onDemand } from '../../ui/on-demand'

// CodeMirror is as large as the rest of the page, and must stay out of what a start loads.
export const MergePane = onDemand(() => import('./merge-editors'))
