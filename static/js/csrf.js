const name = document.documentElement.dataset.csrfCookie;

/** Read each time, since signing in from another tab changes it. */
export const csrfToken = () => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1] ?? "";
