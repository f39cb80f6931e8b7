/** Something that the user can put right. The message is one line that names the cause. */
export class InputError extends Error {}
