const skill = (name, description) => `---\nname: ${name}\ndescription: ${description}\n---\nFollow the steps.\n`

export const SHOP = 'home/code/shop'

/** A small monorepo on which the agents disagree. */
export const shopFiles = {
  [SHOP]: { git: true },
  'home/.agents/AGENTS.md': 'Be brief. Prefer small diffs.\n',
  'home/.agents/skills/review/SKILL.md': skill('review', 'Review a diff for mistakes before it is committed.'),
  [`${SHOP}/AGENTS.md`]:
    '# Shop\n\n- Run `pnpm test` before you commit.\n- Never edit `db/generated`.\n<!-- ask about the old cart -->\n',
  [`${SHOP}/CLAUDE.md`]: { link: 'AGENTS.md' },
  [`${SHOP}/.agents/skills/release/SKILL.md`]: skill('release', 'Tag a release and write its notes.'),
  [`${SHOP}/apps/AGENTS.md`]: '- Apps share types through `packages/`.\n',
  [`${SHOP}/apps/web/AGENTS.md`]: '# Web\n\n- Components live beside their tests.\n- Use the tokens in `theme.css`.\n',
  [`${SHOP}/apps/web/AGENTS.override.md`]: '- Use port 4000 on this laptop.\n',
  [`${SHOP}/apps/web/src/cart.ts`]: 'export {}\n',
  [`${SHOP}/apps/api/AGENTS.md`]: '- Every route needs a contract test.\n',
  [`${SHOP}/apps/api/routes.ts`]: 'export {}\n',
  [`${SHOP}/packages/types/index.ts`]: 'export {}\n',
}
