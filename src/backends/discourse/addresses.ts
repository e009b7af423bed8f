/** A forum may be in a folder, and a topic's name may be left out. A name is never only digits. */
const TOPIC_PATH = /^(.*?)\/t\/(?:(?!\d+\/)([^/]+)\/)?(\d+)(?:\/(\d{1,7}))?\/?$/;
/** What the forum shows on one page, and the most that its API is documented to give at once. */
export const POSTS_PER_PAGE = 20;

export interface TopicAddress {
  /** `/t/{id}` on this forum, for its API. */
  api: string;
  /** The topic's own address, with its name. */
  topic: string;
  /** The number of the post that the link is to. */
  post?: number;
  /** How many posts come before those of `?page=`. */
  skipped: number;
}

export function topicAt({ origin, pathname, search }: URL): TopicAddress | undefined {
  const [, folder, name, id, post] = TOPIC_PATH.exec(pathname) ?? [];
  if (!id) return undefined;
  const page = Number(/[?&]page=([1-9]\d{0,5})(?:&|$)/.exec(search)?.[1] ?? 1);
  return {
    api: `${origin}${folder}/t/${id}`,
    topic: `${origin}${folder}/t/${name ? `${name}/` : ""}${id}`,
    post: post ? Number(post) : undefined,
    skipped: (page - 1) * POSTS_PER_PAGE,
  };
}
