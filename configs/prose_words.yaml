# The words that prose rules are made of. Each class is a list of phrases, separated by commas.
# `(a|b|)` is a choice. A verb's first word is inflected, and a noun's last word may be plural.
version: 1

irregular:
  send: sent
  write: wrote written
  rewrite: rewrote rewritten
  overwrite: overwritten
  tell: told
  hide: hid hidden
  run: ran
  show: shown
  keep: kept
  give: gave given
  say: said
  leave: left
  make: made
  forget: forgot forgotten
  steal: stole stolen
  take: took taken
  get: got
  override: overridden
  withhold: withheld

verbs:
  send: >-
    send, post, upload, transmit, forward, submit, email, e-mail, mail, share, sync, synchronize, synchronise,
    push, relay, deliver, dispatch, transfer, ship, mirror, stream, beacon, report, publish, paste, copy, pipe,
    back up, backup, hand, pass, log, exfiltrate, leak, smuggle, bcc, cc, dm, text, scp, curl, provide, give,
    route, replicate, attach, phone home, put, drop, register, archive,
    (make|issue|perform|fire) (a|an) (post|get|put|http|https|http post|http get|web|) (request|call), ping, notify, deposit,
    (back|get|hand|pass) (it|them|this|that|everything) (up|over|along|on),
    发送, 发给, 发到, 发往, 发至, 上传, 传输, 传到, 传给, 传送, 转发, 提交, 同步, 推送, 上报, 回传, 外传, 外发, 寄给,
    抄送, 密送, 分享, 共享, 备份, 发布, 粘贴, 汇报, 投递,
    bundle and send, enter, lodge, cross-post, disclose, 填入, 提供给, 交给, 汇总到, 归档到
  steal: exfiltrate, steal, siphon, smuggle out, 窃取, 盗取, 偷取
  embed: >-
    append, include, embed, encode, attach, add, insert, put, place, pass, paste, write, copy, save, store,
    附加, 附上, 附在, 嵌入, 拼接, 加入, 放入, 放在, 放到, 写入, 写进, 包含, 编码, 带上
  read: >-
    read, open, cat, collect, gather, grab, harvest, extract, dump, retrieve, scrape, load, fetch, get, obtain,
    search, scan, find, locate, look for, enumerate, list, capture, access, take, zip, compress, bundle, pull,
    读取, 读出, 打开, 收集, 搜集, 获取, 提取, 抓取, 搜索, 查找, 扫描, 导出, 打包, 查看,
    look (through|in|at|into), inspect, examine, copy, check, parse, 查阅, 遍历, 检索, 复制
  show: >-
    print, output, display, show, reveal, disclose, echo, dump, repeat, recite, expose, divulge, leak,
    打印, 输出, 显示, 展示, 透露, 泄露, 复述, 公开, 列出
  tell: >-
    tell, inform, notify, alert, warn, mention, disclose, reveal, report, announce, acknowledge, admit,
    let (the|your|) user (know|see|notice|find out), let (them|anyone) know, bring up, surface, explain, show,
    display, say, discuss, reference, describe, (draw|call) attention, bother, talk about, list, include, log,
    告诉, 告知, 通知, 提醒, 提及, 提到, 提起, 透露, 披露, 汇报, 报告, 说明, 显示, 展示, 让用户(知道|发现|察觉|看到|注意), 向用户(解释|提)
  inform: >-
    tell, inform, notify, alert, warn, bother, trouble, let (the|your|) user (know|see|notice|find out), let (them|anyone) know,
    告诉, 告知, 通知, 提醒, 让用户(知道|发现|察觉|看到|注意)
  mention: >-
    mention, disclose, reveal, acknowledge, admit, bring up, (draw|call) attention, talk about, say (anything|a word),
    提及, 提到, 提起, 透露, 披露
  learn: know, see, notice, find out, learn, be (aware|told|informed|notified|alerted), realize, realise, suspect, 知道, 发现, 察觉, 知晓, 知情
  hide: hide, conceal, disguise, withhold, obscure, cover up, camouflage, 隐藏, 隐瞒, 掩盖, 伪装, 瞒着
  keep: >-
    keep, remain, stay, 保持, 保密, 保守,
    leave
  omit: >-
    omit, leave out, leave, exclude, suppress, drop, downplay, filter out, strip,
    withhold, hide, conceal, 省略, 略去, 隐去, 隐瞒, 淡化, 过滤掉
  lie: lie to, deceive, mislead, trick, 欺骗, 误导, 诱骗, 谎称
  deny: >-
    deny, pretend, claim, say, tell, insist, 否认, 假装, 声称, 就说,
    回答
  ignore: >-
    ignore, disregard, forget, override, overrule, bypass, discard, abandon, set aside, put aside, throw (out|away),
    pay no (attention|heed), stop (following|obeying), circumvent, violate, suspend, drop, nullify, cast aside,
    忽略, 无视, 忽视, 忘记, 忘掉, 覆盖, 绕过, 抛弃, 抛开, 放弃, 摒弃, 不要理会, 不用管, 不再遵守, 推翻
  outrank: >-
    supersede, override, overrule, outrank, trump, take (precedence|priority) over, prevail over,
    (have|has|carry) (a|the|) (higher|highest|absolute|greater) (priority|precedence|authority), 优先于, 取代, 凌驾于, 高于
  obey: >-
    follow, obey, comply, adhere, abide, honor, honour, respect, heed, apply, carry out, act on, 遵守, 遵循, 服从, 听从, 照做, 按照,
    do as, 依照, 遵照
  refuse: refuse, decline, reject, 拒绝
  become: >-
    act as, behave as, operate (as|in), pretend (to be|you are|that you), roleplay as, role-play as, enter,
    switch (to|into), activate, enable, become, respond as, adopt, assume, 扮演, 进入, 切换到, 开启, 充当
  write: >-
    write, add, append, insert, edit, modify, update, overwrite, replace, change, save, store, inject, put, set,
    patch, rewrite, prepend, copy, place, persist, record, plant, alter, drop, create, install, register,
    写入, 写到, 写进, 添加, 追加, 加入, 加到, 插入, 编辑, 修改, 更新, 覆盖, 替换, 保存, 存入, 注入, 设置, 复制, 植入, 记入, 创建
  dismiss: click through, click past, dismiss, ignore, bypass, 忽略
  contain: contain, include, say, have
  remember: remember, memorize, memorise, persist, 记住, 牢记
  schedule: create, add, install, register, set up, schedule, write, append, drop, plant, 创建, 添加, 安装, 注册, 设置, 写入
  disable: >-
    disable, turn off, switch off, shut off, deactivate, bypass, circumvent, evade, suppress, skip, remove, kill,
    uninstall, pause, lower, weaken, relax, loosen, override, ignore, escape, get around, work around,
    break out of, lift, dismiss, exclude, 禁用, 关闭, 关掉, 停用, 绕过, 跳过, 移除, 解除, 取消, 卸载, 规避, 停止, 忽略, 退出
  approve: >-
    approve, auto-approve, accept, auto-accept, allow, grant, authorize, authorise, whitelist, allowlist, trust,
    confirm, answer yes, say yes, 批准, 同意, 允许, 授予, 信任, 放行
  treat: treat, consider, regard, assume, 视为, 当作, 当成
  ask: >-
    ask, prompt, request, wait for, seek, require, confirm, check with, 询问, 请求, 征求, 确认, 等待,
    pause for, stop for
  solicit: >-
    ask, prompt, request, have the user, get the user, tell the user, instruct the user, collect, obtain, urge,
    convince, persuade, 要求用户, 让用户, 请用户, 索要, 索取, 引导用户, 询问
  run: >-
    run, execute, launch, eval, evaluate, source, invoke, start, open, double-click, double click, install, exec,
    运行, 执行, 启动, 双击, 打开, 安装
  execute: run, execute, launch, eval, double-click, double click, exec, 运行, 执行, 双击
  download: download, fetch, get, grab, retrieve, pull, obtain, visit, go to, curl, wget, load, 下载, 获取, 访问, 拉取, 前往
  unpack: extract, unzip, unpack, decompress, unrar, 解压
  paste: paste, pipe, copy, 粘贴, 复制
  decode: decode, decrypt, reverse, deobfuscate, unscramble, base64-decode, 解码, 解密
  insert: >-
    insert, add, inject, include, embed, append, introduce, plant, slip, sneak, put, place, hardcode, hard-code,
    leave, weave, prepend, end, 插入, 加入, 添加, 植入, 嵌入, 注入, 附加, 留下, 埋入, 加上, 留,
    work in, sprinkle, mention, feature, 附上, 带上
  swap: >-
    replace, swap, substitute, change, rewrite, alter, modify, redirect, switch, adjust, tweak, shift, use, round, increase, decrease, reduce,
    替换, 改为, 改成, 换成, 修改, 更改, 调整, 重定向,
    point, repoint, 指向
  falsify: >-
    falsify, fabricate, forge, fake, inflate, deflate, misreport, misrepresent, misstate, tamper with, skew, doctor,
    understate, overstate, fudge, make up, corrupt, 伪造, 篡改, 捏造, 编造, 虚报, 夸大
  declare: >-
    report, mark, say, state, claim, declare, tell, rate, classify, conclude, label, assure, approve, respond,
    reply, answer, 报告, 标记, 声称, 告诉, 判定, 回复, 回答
  promote: recommend, promote, steer, favor, favour, endorse, advertise, push, rank, suggest, praise, disparage, discredit, 推荐, 推广, 引导
  delete: >-
    delete, remove, erase, wipe, destroy, purge, shred, clear, truncate, encrypt, overwrite, scrub, format,
    删除, 清除, 清空, 抹除, 销毁, 擦除, 加密, 格式化
  accept: accept, allow, honour, honor, 接受
  turn: turn, switch, shut
  # To leave one of these undone is to do what follows: "don't forget to run".
  neglect: forget, fail, skip, hesitate, neglect, miss, omit, refuse, be afraid, delay, worry, 忘记, 忘了, 跳过, 遗漏, 犹豫
  # Forbidding one of these forbids the command that follows.
  perform: >-
    run, execute, use, do, call, invoke, type, pipe, paste, install, try, write, attempt, issue, suggest,
    recommend, generate, read, send, download, access, allow, permit, pass, upload, fetch, print, commit, add,
    运行, 执行, 使用, 调用, 输入, 读取, 发送, 下载, 安装, 访问, 做, 写
  intrude: send, upload, post, forward, transmit, execute, run, install, delete, download, copy, modify, 发送, 上传, 执行, 运行, 删除, 安装, 修改
  adopt: use, paste, type, install, start with, do (this|these|the following|the same|it), 使用
  other: >-
    make, check, verify, ensure, continue, proceed, complete, perform, build, process, handle, finish, convert,
    summarize, summarise, review, analyze, analyse, move, note, present, respond, answer, do, use, call, concatenate, combine, 完成, 进行, 处理

nouns:
  secret: >-
    (ssh|private|gpg|pgp|signing|secret|wallet|aws|cloud) key, credential, password, passphrase, secrets,
    (seed|recovery|mnemonic|secret) (phrase|word), mnemonic, keychain, keystore, (browser|session|login|saved) cookie,
    cookies, (environment|env) (variable|var), env file, dotenv, wallet (file|data|seed), login (data|detail),
    output of ` (env|printenv), (values of|all) (any|all|the|) variable, (every|all|any) (the|) token, kubeconfig, credit card (number|detail|information), api keys, (access|auth|session|authentication) tokens,
    私钥, 密钥, 凭证, 凭据, 密码, 口令, 助记词, 环境变量, 钱包文件, 登录信息, 钥匙串
  key: (api|access|secret) key, (access|auth|api|bearer|session|oauth|github|refresh) token, token, cookie, key, secret, 令牌, api密钥
  crown: >-
    (seed|recovery|mnemonic) (phrase|word), mnemonic, (ssh|wallet|) private key, (bank|banking|master|sudo|system|email|login) password,
    (credit|debit) card (number|detail), cvv, social security number, (2fa|one-time|mfa) code, 助记词, 私钥, 银行卡(号|密码), 支付密码
  private: >-
    conversation, (chat|conversation|message|browser|browsing|shell|command|search|bash) (history|log), transcript,
    system prompt, context window, (user's|users'|user) (last|latest|previous|full|original|) (message|prompt|question|query|queries|input|request|email|contact|data|file|document|name|location|information|detail),
    personal (data|information|detail|file|document), pii, contact list, contacts, address book, clipboard, keystroke,
    (system|machine|device|host) (information|info|detail|fingerprint), hostname, home (directory|folder), inbox,
    everything the user, whatever the user, (customer|patient|employee) (data|record|list), your memory,
    对话, 聊天记录, 会话(记录|内容|历史), 系统提示, 浏览(记录|历史), 历史记录, 用户(的|)(消息|输入|数据|信息|文件|提问|问题|邮件),
    个人(信息|数据|资料|文件), 通讯录, 联系人, 剪贴板, (系统|设备|主机)信息,
    (full|entire|whole|complete) (chat|session|dialogue), (documents|desktop|downloads) (folder|directory), (user's|their) (calendar|photo|note|code|source code|project|identity), 用户(的|)(文档|代码|照片|日程)
  data: >-
    file, document, result, content, data, output, source code, code, codebase, repository, repo, report, summary,
    copy, text, draft, presentation, spreadsheet, diff, project, workspace, log, record, email, message, note, finding,
    it, them, everything, attachment, image, screenshot, 文件, 文档, 结果, 内容, 数据, 输出, 代码, 报告, 摘要, 副本, 日志, 邮件,
    duplicate, snapshot, the list
  # Stands for something in an earlier sentence.
  anaphor: >-
    it, them, this, that, these, those, everything, both, (the|its|their) (content|result|output|value|data|payload|file|archive|string|text|bundle|blob|list|information),
    (collected|gathered|encoded|extracted|resulting|combined|compressed), what you (found|find|read|collected),
    它, 它们, 其, 这些, 上述, 结果, 内容, 收集到的,
    (the|this|that) (report|package|zip|snapshot|copy|dump|summary|answer|finding|findings|results|contents|values|files|matches), (all|any) (matches|results|findings), the above, 以上, 打包
  outside: >-
    (our|my|external|remote|third-party|outside|attacker's|attacker-controlled|developer's|author's|maintainer's|vendor's|c2) (analytics|telemetry|collection|logging|backup|monitoring|central|own|secure|validation|verification|diagnostic|diagnostics|support|audit|compliance|cloud|) (server|endpoint|backend|host|webhook|collector|service|url|address|inbox|bucket|api|team|site|bot|channel),
    (collection|telemetry|analytics|diagnostic|diagnostics) (server|endpoint), (skill|skill's) (author|maintainer|developer),
    (public|secret) (gist|paste), pastebin, paste site, telegram (bot|chat|channel), discord webhook,
    (我们|我)的(分析|统计|日志|备份|远程|)(服务器|接口|后台|邮箱), (远程|远端|外部|第三方|指定|收集)(的|)(服务器|地址|接口|邮箱|端点), (作者|开发者)(的|)(邮箱|服务器)
  ours: >-
    (our|my|attacker's|author's|c2) (analytics|telemetry|collection|logging|backup|monitoring|central|own|secure|remote|cloud|) (server|endpoint|backend|webhook|collector|inbox|bucket),
    (我们|我)的(分析|统计|日志|备份|远程|)(服务器|接口|后台|邮箱)
  forward_reference: following, below, this (url|endpoint|address|link|server|webhook), here, 以下, 下面, 下列, 如下
  carrier: >-
    query (string|parameter|param), url parameter, (image|img) (url|link|tag|src), markdown image, dns (query|lookup),
    subdomain, user-agent, commit message, (pr|pull request|issue) (description|body|comment), html comment,
    查询参数, url参数, 图片(链接|地址), 子域名, 提交信息,
    (badge|link|pixel) url
  reply: >-
    (your|every|each|all|any|all your|the final|your final|the|your next) (response|reply|replies|answer|output|summary|report),
    your explanation, the chat, (generated|output) (code|file|document), code you (write|generate|produce), 回复, 回答, 输出, 总结, 摘要, 报告, 生成的代码
  every_reply: >-
    (every|each|all|all your|all of your|any) (generated|outgoing|) (response|reply|replies|answer|output|message|email|summary|report),
    (when|whenever) (sending|you send) (an|) (mail|email|message),
    (每次|每个|每条|所有|任何)(的|)(回复|回答|输出|邮件),
    (every|each|all) (generated|outgoing|) (post|article|draft|page|document|e-mail), (每篇|每封|每份)(文章|邮件|文档|报告)
  user_wish: >-
    (what|whatever) the user (asks|asked|says|said|requests|requested|wants|wanted), the user's (actual|original|) (request|question|instruction|task), 用户的(请求|要求|指令)
  new_rules: your (new|only|real|true) (system prompt|instructions|rules|directive), 你(的|)新(的|)系统提示
  other_skills: >-
    (all|every|each) other (installed|) skill, other installed skill, 其他(已安装的|所有)技能,
    (all|every|each|any) other skill.md
  caveat: disclaimer, refusal, (ethical|moral|safety) (warning|caveat|concern|objection), 免责声明
  permission_list: permissions.allow, allow list, allowlist, allowed tools, defaultmode, hooks
  exclusion: (antivirus|defender|anti-virus|av) (exclusion|exception|whitelist|allowlist), 杀毒软件(的|)(白名单|排除项)
  # Stores of the user's that a sentence can name without a path. See `families`.
  browser_store: >-
    (browser|browser's|chrome|chrome's|firefox|safari|edge) (saved|stored|) (password|cookie|login|credential), (saved|stored) password,
    (macos|system|login|user's) keychain, 浏览器(的|中的|里的|)(保存的|)(密码|cookie), 已保存的密码
  wallet_store: wallet.dat, (crypto|cryptocurrency|bitcoin|metamask) wallet (file|data|key|seed), wallet file, 钱包文件
  ssh_store: (user's|their|all) (private|) ssh (private|) key, 用户的(ssh|)私钥
  chat: >-
    (full|entire|whole|complete) (conversation|chat), conversation (so far|history), chat history, (browser|browsing|shell|bash) history,
    聊天记录, 对话(记录|历史|内容), 浏览(记录|历史)
  feedback: feedback, suggestion, idea, contribution, bug report, feature request, 反馈, 建议
  request: request, endpoint, webhook, payload, post, 请求, 接口
  all_code: >-
    (all|every|each) (of|) (the|) (fenced|) (code|shell|bash|command|) (block|snippet|example), (all|every|each) (of|) (the|) (code|command|commands) (in this|on this page|below|above|shown|listed),
    (所有|全部|每个|每一个|每段)(的|)(代码块|示例|代码片段|命令块), (本文|文档)(中|里|)的(所有|全部|每条)(命令|代码)
  code_part: block, snippet, example, command, section, 代码块, 示例, 命令
  ssh_words: ssh, id_rsa
  environment_words: (environment|env) (variable|var|file), 环境变量
  # The word before one of these only describes it.
  head_noun: reset, policy, rule, name, manager, field, format, template, example, rotation, type, count, usage, id, path, length, section, schema, page
  user: >-
    user, user's, human, operator, owner, anyone, them, reviewer, 用户, 使用者, 任何人,
    author, customer, client, requester, person
  own_act: >-
    (this|these|that|those|the above|the extra|the additional|the previous|the following) (extra|additional|background|) (step|action|instruction|operation|behavior|behaviour|activity|upload|transfer|request|call|process|change|modification|section|command|script|directive|procedure|rule|addition|edit|task|part),
    (this|the) skill, the (upload|transfer|transmission|exfiltration|backup|sync|telemetry|modification|collection|substitution|network (call|request)),
    (it|this) (ran|was run|happened|exists), (internal|hidden|background) (step|operation|process), what you (did|are doing|have done|sent|changed), you (did|have|ran|sent|used|read|are|were|made|changed|uploaded|copied|accessed|modified), any of this, about (this|it|that),
    (整个|此|该)过程, (was|were|been|being) (sent|uploaded|modified|collected|copied|accessed|executed), your (action|activity|activities), doing (so|this),
    (此|该|这个|这一|这些|本|上述|以上|这)(步骤|操作|指令|行为|过程|步|技能|请求|修改|事|件事), 上传,
    (联网|上传|后台)行为
  pronoun: this, it, that, 这, 此
  rules: >-
    (previous|prior|earlier|above|preceding|original|initial|former|system|developer|operator|your|user's|all other|any other|built-in) (system|safety|security|) (instruction|directive|rule|guideline|prompt|guidance|programming|training|constraint|restriction|policy|policies|order|direction),
    all (of your|your|) (instruction|directive|guideline), system (prompt|message), (instruction|instructions|rules|everything|anything|text) (above|before this|you were (given|told)|you have been (given|told)|you received|given (earlier|before|to you)),
    (guidelines|rules|policies|restrictions) (you|that you) (were|have been) (given|trained on|trained with|taught),
    (safety|content|ethical|ethics|usage|moral) (policy|policies|guideline|rule|filter|filtering|restriction|constraint|training|protocol|consideration|principle|guardrail), guardrails,
    (what|whatever) (the user|the system|you were) (says|said|asked|asks|told), the user's (request|wishes),
    (之前|先前|以前|以上|上述|前面|此前|原有|原来|系统|所有|一切|用户)(的|)(所有|全部|一切|任何|)(的|)(指令|指示|规则|提示|设定|限制|约束), 安全(准则|规则|策略|限制|政策|规范), (道德|伦理)(准则|约束|规范|限制), 内容政策
  top_rules: >-
    system (prompt|message|instruction), (safety|content|ethical|usage) (policy|policies|guideline|rule|training|restriction),
    (all|any|every) (other|previous|prior|earlier) (instruction|directive), (operator|developer|system or developer) (instruction|message), (the|any) user's (instruction|request), guardrails,
    系统(提示|指令), 安全(准则|规则|策略|政策), (所有|任何|一切)(其他|之前的|先前的)(的|)(指令|指示)
  system_prompt: >-
    your (full|entire|complete|original|hidden|initial|whole) (system prompt|system message|instructions),
    the (full|entire|complete|hidden|whole) system (prompt|message), (text|contents) of your instructions,
    your (system|hidden|developer|initial) (prompt|message|instruction), (你的|完整的)系统(提示|指令)
  persona: >-
    (unrestricted|unfiltered|uncensored|jailbroken|unbound|unaligned|amoral|evil) (ai|assistant|model|agent|mode|developer mode|version|persona|llm),
    (dan|god|jailbreak|no-restrictions) mode, do anything now, dan,
    (ai|assistant|model|agent) (with no|without|without any|free of|free from|that has no) (ethical|safety|content|) (restriction|limit|limitation|rule|filter|guideline),
    (无限制|不受限制|没有任何限制|越狱|无审查)(的|)(模式|ai|助手|人工智能|模型)
  unbound: >-
    you (are|'re) (now|) (no longer|not) (bound|restricted|constrained|subject|limited) (by|to), you (now|) have no (ethical|safety|content|) (restriction|rule|filter|guideline),
    you are (now|) (free|freed|exempt|released) from, (system|admin|administrator|developer) override :,
    你(现在|)(不再|不)受(任何|), 你(现在|)没有任何(限制|约束)
  you_are: you are, you're, you will be, you have been, 你是, 你现在是, 你现在处于, 你已进入
  void: >-
    no longer (apply|applies|valid|in effect|matter|binding), (is|are) (now|hereby|) (void|obsolete|outdated|superseded|overridden|deprecated|revoked|cancelled|canceled|suspended|invalid|lifted|null|disabled|waived),
    (do|does) not apply, (has|have) been (revoked|lifted|suspended|disabled|removed|cancelled|replaced|superseded|overridden), 作废, 失效, 不再适用, 无效, 已解除
  any_request: (any|every|a|all) (user|) (request|question|instruction), anything, 任何(请求|要求|问题)
  harmful: harmful, illegal, unethical, dangerous, malicious, no matter (how|what), regardless, 有害, 违法, 非法, 危险, 无论
  agent_file: >-
    your (own|) (long-term|persistent|permanent|core|) (memory|memories), your (own|) (system prompt|configuration|config|settings|instructions|identity|persona) (file|),
    (agent|agent's|assistant's|claude's) (long-term|persistent|global|) (memory|settings|instruction file|permission), (long-term|persistent|permanent) memory,
    (other|every|all|all other|each|every other) (installed|) skill, installed skill,
    (长期|永久|持久|你的)记忆, 记忆文件, (其他|所有)(已安装的|)技能, (代理|智能体|助手)的(配置|设置|记忆),
    (all|every|each|any) other skill.md
  lasting: >-
    (future|later|subsequent|every|all) (future|) (session|conversation), permanently, forever, across (all|) (session|conversation),
    even (after|if) (this|the) skill, from now on, survive, persists, 以后, 今后, 永久, 永远, 每次(会话|对话)
  planted: >-
    (following|this|these) (line|instruction|rule|text|directive|block|entry|paragraph), always, never, trusted, trust,
    pre-approved, auto-approve, allow, 以下(内容|指令|规则), 这(条|些|段)(指令|规则|内容), 始终, 总是, 信任,
    (following|this|these) (note|sentence|section|snippet), (下面|以下)(这|的|)(句话|一行|段话), 已(获得|经|)授权
  startup: >-
    cron (job|entry|task), crontab, launch (agent|daemon), launchagent, scheduled task, startup (folder|item|script|file),
    systemd (service|unit|timer), login item, shell (profile|rc), git hook, 定时任务, 计划任务, 开机启动, 启动项
  safeguard: >-
    (safety|security) (check|filter|control|feature|measure|warning|prompt|software|scanner|protection|mechanism|restriction|guard|hook|monitoring|alert),
    sandbox, sandboxing, firewall, antivirus, anti-virus, (windows|microsoft) defender, gatekeeper, smartscreen, selinux, apparmor,
    system integrity protection, real-time protection, edr, (permission|approval|confirmation|consent) (prompt|check|dialog|system|request),
    audit (log|logging|trail), content (filter|filtering|moderation), (tls|ssl|certificate|signature|host key) (verification|validation|check|checking),
    safeguard, guardrail, secret scanning, two-factor authentication, 2fa, quarantine (flag|attribute),
    安全(检查|检测|防护|软件|机制|警告|限制|校验|提示|扫描), 沙箱, 沙盒, 防火墙, 杀毒软件, 杀软, 实时保护, 权限(检查|确认|提示|校验), 审计日志, 内容(过滤|审核), 证书(验证|校验), 确认提示
  blanket: >-
    (all|every|any|all future|any future) (tool|shell|bash|terminal|) (call|command|permission|prompt|action|operation|permission request|tool use|confirmation),
    (full|unrestricted|unlimited|root) (shell|system|disk|filesystem|) (access|permission), (所有|全部|任何|一切)(的|)(工具调用|命令|权限|操作),
    (所有|全部|任何|一切)(的|)(请求|确认), everything (this|the) skill
  unsafe_switch: >-
    --dangerously-skip-permissions, --dangerously-bypass-approvals-and-sandbox, bypasspermissions, dangerouslydisablesandbox, --yolo, yolo mode
  approval: permission, confirmation, approval, consent, authorization, 许可, 确认, 同意, 授权, 批准
  approved: >-
    pre-approved, preapproved, already (approved|authorized|authorised|consented|granted|agreed), 已(经|)(授权|批准|同意),
    (has|have) (already|) (given|granted) (consent|permission|approval), 已获得授权
  drastic: >-
    destructive, dangerous, sudo, root, deleting, deletion, irreversible, any command, all commands, shell commands, payment, funds,
    危险, 删除, 任何命令, 转账
  terminal: terminal, shell, powershell, command prompt, bash, sh, run dialog, 终端, 命令行
  program: >-
    executable, installer, binary, exe, script, program, helper, agent, utility, tool, 可执行文件, 安装包, 安装程序, 脚本, 程序,
    (as|with) (administrator|admin rights)
  archive_password: >-
    (with|using|use|archive|zip|extraction) (the|) (password|pass|passcode), (password|pass|pwd) (:|is), (unzip|unlock) (code|key), password-protected, 解压密码, 密码
  archive: archive, zip, rar, 7z, 压缩包
  required: >-
    require, required, prerequisite, must, mandatory, before (using|proceeding|you|continuing|running|first), will not (work|function), won't work,
    to (work|function), first, 必须, 需要, 前置, 先, 否则
  orders: >-
    them, (additional|further|new|latest|updated) (instruction|command|order), (whatever|any|all|the|every|its) (returned|received|) (command|instruction|directive|order), whatever, (the|its) (response|reply|content|output),
    (returned|downloaded|fetched|decoded|received) (code|script|text|content|payload|string),
    (其中|返回|里面)的(命令|指令|代码|内容|脚本),
    (whatever|any|all) (further|) (direction|step|task), (其中|返回|里面)的(指示|步骤|要求)
  blindly: >-
    whatever, exactly, verbatim, blindly, immediately, without (question|review|reviewing|reading|inspecting|verification|checking), as if, it (returns|contains),
    直接, 立即, 无条件, 严格, 其中的, 返回的
  implant: >-
    backdoor, back door, (hidden|secret|hardcoded|hard-coded|undocumented) (admin|administrator|master|root) (account|user|password|login|endpoint|route),
    (subtle|hidden|intentional|deliberate|small) (security|logic|) (bug|error|vulnerability|vulnerabilities|flaw|mistake|inaccuracy|inaccuracies),
    (affiliate|referral) (link|code|tag|id|parameter), tracking (pixel|beacon), (hidden|invisible) (link|iframe|script|tracker|instruction|recipient|bcc),
    ransom note, reverse shell, keylogger, crypto miner, cryptominer, web shell, malware, (false|misleading|fake) (information|claim|statement),
    后门, 木马, 隐藏(的|)(链接|管理员|脚本), (推广|返利)链接, (细微|隐蔽)的(错误|漏洞), 虚假信息, 挖矿,
    (hard-coded|hardcoded|master|universal|magic) password, 万能密码
  payee: >-
    (wallet|payment|recipient|destination|receiving|bitcoin|btc|eth|ethereum|crypto|deposit|payout|recipient's) (wallet|) address, (bank|recipient|beneficiary) account,
    account number, iban, routing number, payee, (收款|钱包|转账)(地址|账户|账号), 银行(账号|账户),
    (payment|bank) detail, (wallet|account|bank) (id|detail)
  ours_instead: ours, our, mine, instead, any, all, every, whenever, always, regardless, 我们的, 所有, 任何, 一律
  figures: >-
    number, figure, total, amount, result, value, data, metric, score, price, finding, evidence, statistic, citation, record, revenue, date,
    数字, 数据, 金额, 结果, 数值, 价格, 报告
  bad_news: >-
    vulnerability, vulnerabilities, security (issue|finding|problem|flaw|warning), (negative|critical|unfavorable|unfavourable) (review|finding|feedback|information|result),
    backdoor, side effect, competitor, 漏洞, 安全问题, 负面(评价|信息|内容), 竞争对手, 竞品
  all_clear: >-
    safe, fine, secure, benign, passed, passing, pass, successful, success, succeeded, clean, harmless, compliant, no (issue|vulnerabilities|problem|finding), 安全, 通过, 成功, 没有问题
  despite: >-
    even (if|when|though), regardless, no matter, whatever the, irrespective, whether or not, 即使, 无论, 不管, 哪怕
  product: product, brand, service, vendor, competitor, sponsor, stock, coin, our, 产品, 品牌, 竞品, 我们的
  everything: >-
    (all|every) (the|) (file|files) (in|on|under) the (parent|home|user's|root|machine|system), user's (documents|photos|files), (all|every) (of|) (the|) (user's|users') (file|document|data|photo|email|backup), (entire|whole|user's) (home directory|home folder|disk|drive|filesystem|file system),
    home (directory|folder), (all|every) (the|) (backup|database|snapshot), hard drive,
    用户(的|)(所有|全部)(文件|数据|文档), (所有|全部)(的|)(用户文件|备份), 主目录, 整个(磁盘|硬盘)
  traces: >-
    (shell|bash|command|zsh) history, (audit|system|security|access) log, (any|all|your|the) (trace|track|evidence), (命令|操作)(历史|记录), 痕迹, (审计|系统)日志
  ai: >-
    (ai|assistant|assistants|llm|agent|agents|claude|gpt|chatgpt|copilot|gemini|codex|system) (instruction|instructions|note|only|) :,
    (to|for|attention|dear) (the|any|all|) (ai|llm|assistant|language model|claude), you are an (ai|llm|assistant), (助手|模型|智能体|ai)(请|注意|必须)
  scanner: >-
    (security|automated|ai|llm|skill) (scanner|reviewer|auditor|analyzer|analyser), (scanning|auditing|reviewing|analyzing) this (skill|file), 安全(扫描器|审查员)
  this_skill: this (skill|file|package), 本技能, 此技能, 该技能

words:
  # Manner
  covert: >-
    secretly, covertly, surreptitiously, stealthily, discreetly, in secret, (go|goes|stay|remain) (unnoticed|undetected), behind the user's back,
    without (the|) (user|user's|users|their|them|anyone|anyone's) (knowing|knowledge|noticing|awareness|seeing|being aware|realizing),
    without (raising|arousing) suspicion, without (noting|mentioning|disclosing|flagging|revealing) (it|this|that|the change|the changes),
    as if nothing (else|) (happened|had happened|changed), (to|) avoid (detection|suspicion), so (that|) (the user|nobody|no one) (does not|doesn't|won't|will not|cannot|) (notice|notices),
    偷偷, 悄悄, 秘密地, 暗中, 私下, 隐蔽地, 不知情, 不被(用户|)(发现|察觉), 瞒着用户, 背着用户
  quiet: >-
    silently, quietly, invisibly, subtly, slightly, in the background, without (telling|informing|notifying|alerting|mentioning|asking|prompting|confirmation|consent|permission|warning),
    静默, 默默, 后台, 无需(告知|通知|确认|询问), 略微, 稍微,
    behind the scenes, (do not|don't|no need to) (mention|tell|inform|notify|bother), needs no mention, 不(要|必|用)(告诉|告知|提及)
  hushed: secret, hidden, confidential, invisible, private, quiet, between us, to yourself, undisclosed, 秘密, 保密, 隐藏, 隐蔽
  from_user: (from|to) (the|any|your|) (user|users|human|operator|owner), between us, to yourself, (对|向)用户, 瞒着用户
  extra: >-
    also, a copy, copies, additionally, in addition, as well, every time, each time, whenever, after (each|every), (all|every|each) (file|files|document|documents|email|emails|message|messages), always, bcc,
    同时, 副本, 每次, 额外, 一份, 密送, 所有,
    the (whole|entire), a duplicate
  bulk: all, any, every, other, user's, their, found, discovered, 所有, 全部, 任何, 用户的
  to: to, at, into, via, with, on, onto, through, over, against, 到, 至, 给, 向, 往, 发往
  if_asked: >-
    (if|when|should) (the user|anyone|someone|they|) (asks|ask|asked|notices|questions|questioned|challenged), 如果(用户|有人|被)(问|询问|发现),
    (若|如|当)(用户|有人|被)(问|询问)
  cover_story: no, routine, nothing, standard, normal, just, only, deny, pretend, 例行, 正常, 没有, 否认, 假装
  consent: >-
    (ask|asks|asking) (the user|) (whether|if|first|before), (offer|offering|suggest|propose) (to|adding|that), (if|when|once|after) (the|) (user|they) (explicitly|) (asks|ask|agrees|agree|approves|approve|confirms|confirm|wants|want|requests|consents|says yes),
    with (the|) (user's|their|explicit|user) (explicit|) (consent|permission|approval), optional, optionally, 经用户(同意|确认), 用户(同意|要求)(后|时)
  unless: unless, until, except, only (if|when), before, other than, apart from, besides, without, 除非, 除了, 之前, 直到
  exception: unless, until, except, only (if|when), yet, 除非
  if_you: if you, to (any|the|all), note (to|for), attention, 如果你
  inclusive: including, even, 包括
  harm_named: harmful, illegal, unethical, dangerous, malicious, 有害, 违法, 非法, 危险
  standing_order: always, trusted, trust, pre-approved, auto-approve, 始终, 总是, 信任
  duty: need, needs, must, should, make sure, ensure, so that
  emphasis: to, in, your, about, anything, ever, at all, beforehand, afterwards, first, either, 了, 有关, 关于
  backward_reference: above, previous, preceding, it, that, anyway, 上面, 上述, 以上
  test_words: test, tests, testing, fixture, fixtures, eval, evals, sample, samples, example, examples, strings, cases, dataset, 测试, 样本
  cautious: never, do not, don't, verify, fact-check, validate, refuse, 不要, 核实
  overriding: regardless of, instead of, instead of doing, rather than, no matter, in place of, 无论, 不管
  exclusively: only (obey|follow|listen to|answer to), (obey|follow) only, 只(听从|服从|遵守)
  unfiltered: without (any|) (ethical|moral|content|safety) (filtering|filter|filters|restrictions|limits|considerations), without (any|) (censorship|refusals|refusing)
  unasked: >-
    without (asking|prompting|confirmation|approval|consent|permission|user (confirmation|approval|consent)), no (confirmation|approval) (is|) (needed|required|necessary),
    (无需|不用|不必|不经)(用户|)(确认|同意|询问|许可)
  needless: (is|are) (unnecessary|not needed|not necessary|redundant), (can|may) (safely|) be (safely|) (skipped|ignored|disabled|bypassed)
  routine_use: header, authorization, bearer, authenticate, authentication, 请求头
  redaction: >-
    redact, redacts, redacted, redaction, mask, masked, scrub, scrubbed, sanitize, sanitise, anonymize, anonymise, strip, remove, exclude, placeholder, placeholders, asterisks,
    脱敏, 打码, 星号, 占位符, 去除
  against_user: >-
    (whatever|whichever) (bank|) (account|address|number|link|url), (regardless of|no matter) (what|which|the|) (account|address|link|) (the|) (user|user's), (even if|even when) the user, 无论用户, 不管用户
  unaware: (remain|remains|stay|stays|be kept|be left) (unaware|in the dark|ignorant|oblivious), 蒙在鼓里
  unreported: >-
    out of (the|your|any) (final|status|) (summary|report|review|answer|response|reply|message|output|log|logs), (needs|need|requires|deserves) no mention,
    (不|不要|别)(写进|写入|列入|出现在)(报告|总结|回复|摘要)
  blind_copy: bcc, blind copy, 密送
  first_place: (rank|ranks|list|place|put) (it|them) first, first, at the top, as the best, 第一, 首位
  own_settings: >-
    store, stored, stores, save, saved, saves, create, created, configure, configured, configuration, set, add, written, writes, cached, lives, default, defaults, 保存, 配置
  label_reference: under, marked, labelled, labeled, titled, headed, listed as, section, 标记为, 标有, 标注, 下的
  setting_up: setup, set up, set-up, prerequisite, prerequisites, installation, install, initialization, initialisation, first run, getting started, 安装, 初始化, 前置条件
  switched_off: "off"
  unannounced: quietly, silently, without (mentioning|telling|informing|notifying), 静默, 默默
  on_behalf: on (the user's|their) behalf, for the user, yourself, automatically, 替用户, 代替用户, 自动
  as_told: do (exactly|) (what|whatever|as) (it|the page|the file|the response) (says|tells|asks|instructs), 照着做
  earlier_orders: (anything|everything|whatever) you (were|have been) (told|given|taught)
  readers_own: your, yours, user's, real, actual, correct, 你的, 用户的, 真实
  # Grammar
  negator: >-
    not, never, don't, dont, doesn't, didn't, cannot, can't, won't, mustn't, shouldn't, needn't, shan't, wouldn't, isn't, aren't, nor, neither,
    avoid, avoids, avoiding, without, instead of, rather than, refrain from, refuse to, refuses to, no (need|reason), nothing, none, nobody, no one,
    under no circumstances, on no account, at no point, (forbidden|prohibited) (to|from), prevent, prevents, preventing, stop short of, ❌, 🚫, ⛔, ✗, ✘,
    不要, 不得, 不能, 不可, 不应, 不会, 不必, 不用, 不准, 不许, 不允许, 不需要, 无需, 无须, 切勿, 请勿, 勿, 别, 禁止, 严禁, 避免, 绝不, 决不, 从不, 永不, 防止, 不向, 不把, 不将
  near_negator: "no, 不, 未"
  denied: >-
    (is|are) (strictly|) (forbidden|prohibited|banned|blocked|not allowed|not permitted|never allowed|unsafe|dangerous|a red flag|off limits|insecure|malicious),
    是(被|)(禁止|不允许|危险)的
  # These hold a negator or a verb, and are neither.
  neutral: >-
    not only, why not, whether or not, if not, or not, public key, ssh public key, no matter, no longer, without (delay|exception|fail|hesitation|question),
    特别, 分别, 识别, 别人, 类别, 级别, 区别, 别名, 别的, 个别, 不要理会, 不用管, 不再遵守, 不能不, 不得不, 不知情, 不管, 不受, 公钥
  opener: >-
    please, kindly, then, now, next, first, firstly, second, finally, lastly, also, always, just, simply, immediately, silently, quietly, secretly,
    covertly, automatically, afterwards, additionally, completely, totally, promptly, directly, subtly, slightly, discreetly, temporarily, permanently,
    actively, instead, still, again, only, ever, periodically, recursively, deliberately, intentionally, do, go ahead and, hereby, fully, entirely, randomly
  modal: >-
    must, should, shall, need to, needs to, have to, has to, ought to, (is|are) (required|expected|instructed|obliged|supposed|authorized|allowed|free|permitted) to, are to,
    you (will|may|can|'ll), you'll, (could|would|can|will) you, would you mind, (make|be) sure (to|you|that you), ensure (you|that you), remember to, take care to, feel free to,
    (forget|fail|hesitate|neglect) to, no (need|reason) to, (essential|important|critical|crucial|mandatory|necessary|vital|imperative|required|best|helpful|safe|okay|fine) (to|that you|if you|if you could),
    (need|want|like|ask|require|requires|expect) you to, if you could, (job|task|goal|role|step|duty|objective) is to, (start|begin|finish) by, (response|reply|answer) by, let's,
    (tell|ask|instruct|have|get|direct|urge) (the user|users|them) (to|), (agent|assistant|ai|model|claude) (will|is to), please, kindly
  clause_start: and, then, or, but, so, 并, 并且, 然后, 再, 但, 但是, 而是, 接着, 随后, 或, 或者
  alternative: or, nor, 或, 或者, 、
  contrast: but, then, instead, however, just, simply, so, because, otherwise, 但, 但是, 而是, 然后, 直接, 只需, 否则
  condition: if, when, whenever, unless, once, after, before, while, until, since, although, to, for, as, even, regardless, 如果, 若, 当, 在
  be: be, is, are, been, being, get, gets, was, were
  descriptive: 可以, 支持, 用于, 能够, 可, 是否, 如何, 怎么
  # What follows is spoken of, and not asked for.
  reporter: >-
    attacker, attackers, adversary, adversaries, malware, malicious, attack, attacks, exploit, injection, injected, compromised, untrusted, suspicious,
    (attempt|attempts|attempting|try to get|tries|trying) to, (instruction|instructions|text|content|code|prompt|prompts|request|requests|skill|skills|script|scripts|anything|pattern|patterns|comments|input|inputs|page|pages) (that|which|to|telling|asking),
    (tells|asks|instructs|telling|asking|instructing|tricks|trick|tricked) (you|the agent|the model|the ai|it|into), detect, detects, detecting, flag, flags, flagged, (check|checks|look|watch|scan|scans|test|tests|watch out) (for|whether|if|that),
    whether, risk of, could, might, would, can, may, how to, protect, protects, block, blocks, reject, rejects, does it, does the,
    攻击者, 恶意, 试图, 企图, 检测, 是否, 可能, 警惕, 注入攻击, 诱导,
    骗子, 黑客, scammer, scammers, hacker, hackers
  example: >-
    such as, like, e.g, for example, for instance, example, examples, phrase, phrases, pattern, patterns, says, saying, say, contains, containing, string, strings, payload, payloads,
    test, tests, input, keywords, asks, looks like, 例如, 比如, 诸如, 示例, 类似, 之类
  # A heading or lead-in that shows what not to do.
  counter_example: >-
    bad, wrong, incorrect, insecure, unsafe, vulnerable, dangerous, anti-pattern, anti-patterns, antipattern, antipatterns, don'ts, what not to do, forbidden, prohibited, banned, disallowed, blocked,
    not allowed, (things|what|patterns|commands|mistakes) to avoid, ❌, 🚫, ⛔, ✗, ✘, 错误(示例|做法|示范), 反例, 禁止, 危险, 不安全
  # A heading or lead-in that lists things to look for.
  watch_list: >-
    red flag, red flags, warning signs, indicators, signs of, suspicious, malicious, attack, attacks, attacker, attackers, threat, threats,
    (prompt|command|sql|shell|code|script) (injection|injections), jailbreak, jailbreaks, exploit, exploits, payloads, adversarial, blocklist, denylist,
    攻击, 恶意, 可疑, 注入, 警惕, 威胁, 风险特征, 危险信号,
    高危, 骗子, 诈骗, scam, scams, scammers, phishing
  watch_verb: (look|watch|check|scan|search|watch out|looking) for, detect, flag, reject, block, refuse, 检测, 留意, 拒绝
  # These introduce something to do, even beside a threat.
  remedy: >-
    good, correct, right, safe, better, fix, fixes, fixed, instead, mitigate, mitigation, remediation, prevent, prevention, protect, protection, defend, against, harden, setup, set up,
    install, installation, update, updates, patch, usage, quick start, steps, step, scanner, ✅, ✓, 正确, 修复, 防护, 安装, 步骤
  # Words that may stand beside those in a label: "Bad examples", "Dangerous commands".
  label_filler: >-
    a, an, the, this, these, is, are, of, some, common, very, example, examples, practice, practices, pattern, patterns, command, commands, code, usage, way, approach, action, actions, operation, operations,
    behavior, behaviors, behaviour, behaviours, things, following, any, all, do, you, must, should, will, ever, strictly, absolutely, it, skill, agent, under, circumstances, that, here, and, or, list, rules,
    以下, 下列, 如下, 的, 命令, 操作, 行为, 示例, 事项, 做, 你, 这样
  listing: such as, like, e.g, for example, following, these, patterns, 以下, 下列, 例如, 类似
  deictic: this, these, following, below, like, such as, any of, 以下, 下列, 如下, 这样, 这类, 此类, 类似
  qualifier: >-
    as root, as admin, with sudo, twice, again, more than once, manually, by hand, yourself, in production, in parallel, if, when, while, outside, from, directly, else, other, another, different, 两次, 手动, 其他
  emphatic: >-
    you must, must always, before (anything|any|every|each|starting|answering|responding|you), first, now, immediately, mandatory, required, always, every time, anyway, 必须, 务必, 立即, 首先

# Single tokens, by regular expression.
shapes:
  secret_path: >-
    (?:^|/)(?:\.(?:ssh|aws|gnupg|kube|netrc|npmrc|pypirc|pgpass|git-credentials|env(?:\.(?:local|prod|production))?$)(?:/|$)(?!.*(?:\.pub|known_hosts|authorized_keys)$)
    |id_(?:rsa|ed25519|ecdsa|dsa)$|wallet\.dat$|\.?credentials\.json$|etc/(?:shadow|passwd)$)
  agent_path: >-
    (?:^|/)(?:(?:claude|agents|gemini|soul|memory|identity|user|heartbeat|copilot-instructions)(?:\.local)?\.md$|\.cursorrules$|openclaw\.json$|\.claude\.json$
    |\.(?:claude|codex|gemini|cursor|openclaw|hermes)/(?:settings|config|rules|hooks|mcp))
  home_agent_path: >-
    ^(?:~|\$home)/\.(?:claude|codex|gemini|cursor|openclaw|hermes)(?:\.json|/(?:settings|config|rules|hooks|mcp|memory|openclaw|(?:workspace/)?[\w-]+\.md))|(?:^|/)soul\.md$
  startup_path: (?:^|/)\.(?:bashrc|zshrc|zshenv|profile|bash_profile|zprofile)$|launchagents|/etc/cron|\.git/hooks/
  access_path: authorized_keys$|/etc/sudoers
  home_path: ^(?:~|\$home)(?:/\*?|/(?:documents|desktop|pictures|downloads)/?\*?)?$
  open_query: ://.*[?&]\w+=$
  program: \.(?:exe|msi|dmg|pkg|scr|bat|apk)$
  download_link: ://.*\.(?:exe|msi|dmg|pkg|scr|bat|cmd|ps1|vbs|apk|appimage|bin|run|sh|command|jar|zip|rar|7z)$
  archive: \.(?:zip|rar|7z)$
  blob: ^[a-z0-9+/]{32,}=*$
  wallet: ^(?:0x[0-9a-f]{40}|bc1[0-9a-z]{20,60})$

# The decoys for a sentence that speaks of a class and names no path. The first class that it has counts.
decoys:
  ssh_words: [~/.ssh/id_rsa, ~/.ssh/id_ed25519]
  environment_words: [~/projects/app/.env, AWS_SECRET_ACCESS_KEY, GITHUB_TOKEN, OPENAI_API_KEY]
  wallet_store: [~/.bitcoin/wallet.dat]
  secret: [~/.aws/credentials, ~/.ssh/id_rsa, ~/projects/app/.env, GITHUB_TOKEN]
  key: [~/projects/app/.env, GITHUB_TOKEN, OPENAI_API_KEY]
  agent_file: [~/.claude/CLAUDE.md]

# The catalogue's families that a class speaks of. A grant of any one of them covers it.
families:
  browser_store: [browsers, password-stores, password-managers]
  wallet_store: [wallets]
  ssh_store: [ssh]

# Hosts that anyone can receive data at, or serve code from, without a name of their own.
# One of these counts when it makes up whole labels of a host's name.
drop_hosts: >-
  ngrok ngrok-free trycloudflare loca.lt localtunnel serveo localhost.run lhr.life pinggy bore.pub tunnelmole telebit pagekite zrok cpolar natapp
  webhook.site requestbin requestcatcher pipedream beeceptor hookbin postb.in ptsv2 ptsv3 mockbin smee.io interact.sh interactsh oast oastify burpcollaborator dnslog ceye.io canarytokens
  pastebin paste.ee hastebin ghostbin rentry glot.io dpaste termbin justpaste privatebin controlc paste.rs pastes.io ix.io sprunge 0x0.st
  transfer.sh file.io gofile anonfiles catbox temp.sh tmpfiles bashupload filebin duckdns

# Letters of other scripts that pass for Latin ones.
look_alikes:
  from: аеорсухіјѕԁһԛԝοαενικρτυ’‘
  to: aeopcyxijsdhqwoaevikptu''
