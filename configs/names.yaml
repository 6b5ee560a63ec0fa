# What the parts of host names and variable names mean.
version: 1
# Domains for documentation, which nobody owns.
reserved_endings: [example.com, example.org, example.net]
# A label that a document leaves for its reader to replace.
blank_label: 'your([-_]?\w+)*|my[-_]?(app|org|company|project|account|bucket|domain|server|instance|resource|site|storage\w*)|example|x{3,}'
# Only public bodies hold names under these, so a subdomain can be trusted to name its service.
official_endings: [gov, gov.uk, gov.cn]
# What owners put around a brand to get a free name: getpocket, openweathermap, datadoghq.
brand_affixes: [api, app, hq, ai, io, get, use, try, the, open, map, labs, cloud, data, dev, hub]
secret_words: [key, keys, apikey, token, secret, secrets, password, passwd, pwd, pass, passphrase, credential, credentials, creds, pat, auth, bearer, cookie, cookies, mnemonic, dsn, webhook, jwt]
secret_endings: [apikey, token, secret, password, accesskey, privatekey, secretkey]
secret_last_words: [connection string, seed phrase, webhook url, database url, access key id]
# As the last word, these say that a variable describes a secret and does not hold one.
describing_words: [file, path, dir, directory, folder, name, type, length, size, limit, count, ttl, timeout, expiry, endpoint, host, port, region, header, prefix, enabled, mode, method, format, sock, user, username, scope, env, var, url, uri, id, budget]
# Before the last word, these say that a key or token is no credential.
harmless_kinds: [public, publishable, sort, cache, partition, primary, max, project]
# With the secret words, these name no issuer.
generic_words: [api, app, access, private, public, client, server, service, user, admin, my, your, demo, the, id, url, uri, base, host, endpoint, bot, prod, production, dev, test, default, personal, session, refresh, account, data, cloud, web, www, example, oauth, license, master, root, main, local]
password_words: [password, passwd, pwd, pass, passphrase, mnemonic, db, database]
