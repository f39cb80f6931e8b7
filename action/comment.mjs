// One comment on a pull request, kept up to date.
const PER_PAGE = 100
const TIMEOUT_MILLISECONDS = 30_000

/** `key` tells apart the comments of several steps. Without news, an earlier comment is updated but none is begun. */
export async function keepComment({ api, repository, number, token, key, report, isNews }) {
  if (!token) throw new Error('There is no token.')
  async function request(method, path, body) {
    const response = await fetch(api + path, {
      method,
      headers: {
        authorization: `Bearer ${token}`,
        accept: 'application/vnd.github+json',
        'content-type': 'application/json',
      },
      body: body && JSON.stringify({ body }),
      signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS),
    }).catch(() => {
      throw new Error('GitHub did not answer.')
    })
    if (response.ok) return response.json()
    const hint =
      response.status === 403 ? ' The token needs `pull-requests: write`, which one from a fork never has.' : ''
    throw Object.assign(new Error(`GitHub answered ${response.status}.${hint}`), { status: response.status })
  }

  // Only a person's token may ask whose it is. Any other writes as a bot.
  const me = await request('GET', '/user').catch((error) => {
    if (error.status !== 403) throw error
  })
  const marker = `<!-- foreword ${encodeURIComponent(key)} -->`
  const isOurs = ({ user, body }) => (me ? user?.login === me.login : user?.type === 'Bot') && body?.startsWith(marker)

  const issues = `/repos/${repository}/issues`
  let earlier
  for (let page = 1; !earlier; page++) {
    const comments = await request('GET', `${issues}/${number}/comments?per_page=${PER_PAGE}&page=${page}`)
    earlier = comments.find(isOurs)
    if (comments.length < PER_PAGE) break
  }

  const body = `${marker}\n\n${report.trim()}`
  if (earlier && earlier.body !== body) await request('PATCH', `${issues}/comments/${earlier.id}`, body)
  else if (!earlier && isNews) await request('POST', `${issues}/${number}/comments`, body)
}
