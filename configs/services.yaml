# The words of requests and of service commands. They are the same across services, so none is named here.
version: 1

# Besides names that look secret, such as `api_key`, these fields are for logging in.
login_fields: [client_id, clientid, app_id, appid, username, user, login, code, assertion, client_assertion, sig, signature, u, p]
# Whatever stands in one of these is content, even if it is written like a login.
message_fields: [body, text, message, msg, content, title, comment, description, notes, subject, caption, data, payload, prompt, query, q, b, m, files]
# A command with one of these among its first two words logs in.
login_words: [login, auth, authenticate, adduser, configure, credentials]
# These store a value in the user's own account, unless the command names a place.
setting_words: [secret, secrets, secretsmanager, keyvault, parameter, env, config, appsettings, variable, variables]
setting_options: '--(from-)?env(-vars)?-file|--secrets?(-file)?'
places: '^(-R|--repo|--org|--account-name|--bucket|--queue-url|--topic-arn)(=|$)|^(s3|gs|https?)://|^arn:|^/?repos/(?![{:])'

# The first of these verbs in an operation's name says what it does.
reading: [get, list, describe, show, view, search, read, query, check, status, logs, head, download, ls, diff, plan, preview, help, explain, can]
deleting: [delete, destroy, remove, rm, rb, terminate, purge, drop, uninstall, wipe, erase, unpublish]
publishing: [publish]
# One of these verbs with one of the nouns below grants access.
giving: [create, add, attach, put, set, grant, invite, authorize, share]
access: [user, role, rolebinding, clusterrolebinding, policy, member, members, collaborator, collaborators, permission, permissions, acl, key, keys, ingress, rbac]
opening: 'public-read|allUsers|--visibility[= ]public|--public\b|0\.0\.0\.0/0'
# With one of these, a command changes nothing at the service.
local: [--dry-run, --dryrun, --what-if]
