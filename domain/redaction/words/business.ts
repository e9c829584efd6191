import { wordSet } from '../../grounding/words/word-set.js';

/** Words that reports, ledgers and trackers write with a capital. Their plain inflections count too. */
export const BUSINESS_WORDS = wordSet(`
  account accounting accrual accrue actual adjust adjustment advance advertising aging ageing allowance amortization
  amortisation amount annual annualized arrears asset audit average bad balance bank baseline basis benefit bill billable
  billing bonus book booking bookkeeping breakeven budget burn capex capital card cash cashflow charge checking churn
  close collection commission contribution cost cover coverage credit currency current debit debt debtor creditor defer
  deferred deficit deposit depreciation direct discount dividend dollar due earning efficiency equity estimate euro
  expenditure expense fee finance financial fiscal fix flow forecast fund gain gap goods goodwill gross growth income
  indirect insurance interest inventory investment invoice journal labor labour ledger liability liquidity loan loss
  margin markup memo money net nonbillable operating opex order outstanding overdraft overdue overhead overrun overspend
  paid past pay payable payment payroll petty pipeline prepaid price pricing profit profitability purchase quote rate
  ratio realization realisation receipt receivable reconcile reconciliation recurring refund reimbursement remittance
  rent reserve retain retained retainer return revenue run runway salary sale saving share sheet sold spend statement
  subscription subtotal supplier surplus tax term total transaction transfer trial turnover unbilled undeposited
  unearned unpaid utilization utilisation utility value variance vendor wage working write writeoff yield

  act action active activity add admin administration administrative agency agenda agreement alert amber analysis
  analyst analytics answer appendix approval approve archive assign assignee assignment attachment attention autonomy
  availability available backlog bench benchmark best block blocker board brand brief business campaign cancel capacity
  category change channel chart check chief client comment company complete compliance confidential consultant consulting
  contact content context contract contractor conversion copy create creative critical customer daily dashboard data date
  day deadline decision deliver deliverable delivery demo department description design designer detail developer
  development digest digital directive director discovery division document draft email employee end engagement engineer
  engineering entry epic escalate escalation evidence executive export fact fail feedback figure file final fine flag
  follow forward freelancer full general glance goal green handoff handover head headcount health help high highlight
  hire hold holiday hour hourly human impact import inbox info information input insight internal issue item job key kickoff
  highest largest latest longest lowest oldest
  label late launch lead leadership leave left legal level limit line list log low maintenance manage management manager
  market marketing measure media medium meeting member memory message method metric milestone minute month monthly
  name need new note number objective offboarding offering office officer old onboarding open operation operational ops
  organization organisation outlook output overtime overview owner part partner pending people percent performance period
  person personal phase phone plan planning policy president previous priority process procurement product production
  professional program programme progress project proposal provisional quality quarter quarterly question rating ready
  reason recommendation record red reference refresh reject reminder renewal reply report request requirement research
  resolution resolve resource resourcing result retention retro retrospective review risk roadmap role rule schedule scope
  score scorecard seat section senior junior service setting ship source spec sprint staff staffing stage stakeholder stale
  standup start status step story strategy subject subtask success summary support table target task team template
  threshold ticket time timeline timesheet title top track tracker training travel trend type unassigned unit unknown
  unowned update urgent use user vacation velocity version vice warning watch week weekly work workload workshop year

  access accessibility address app application auth authentication backend backup branch browser bug build cache calendar
  checkout cloud code commit config configuration dashboard database debug deploy deployment desktop dev devops domain
  endpoint engine error false feature form frontend homepage hosting hotfix incident infrastructure integration landing
  link login merge migration mobile model network null online password platform plugin portal prod pull query redesign
  refactor release repo repository rollout search security server setup signup site software staging storefront string
  sync system technical technology test todo token tool true upgrade upload web webhook website wireframe workflow
  authorization bearer downtime fax latency tel uptime`);

export const ACRONYMS =
  wordSet(`ar ap dso dpo dio ler ebit ebitda ebt cogs sga gaap ifrs pl pnl gl coa wip arr mrr acv tcv
  arpu arpa ltv clv cac nrr grr nps csat roi roas roe roa irr npv wacc cagr eps apr aov gmv gp gm agi noi fcf ocf fx vat gst
  hst paye ach sepa bacs eft iban bic swift po rfp rfq sow msa nda sla slo mou kpi okr fte pto ooo wfh ytd qtd mtd yoy qoq
  mom wow ttm ltm fy eod eow eom eoq eoy cob eta asap fyi tbd tbc faq na nb ps cc bcc fwd fw inv ref qty avg pct num id
  ceo cfo coo cto cmo cio cpa vp svp md pm am hr it pr qa uat ux ui ai ml llm bi pmo smb sme saas paas crm erp cms seo sem
  ppc cpc cpm ctr cta mvp poc raci rag swot qbr gdpr ccpa hipaa pci soc iso irs hmrc ssn ein pii sms utc gmt est edt cst cdt
  pst pdt cet cest bst api sdk cli ide ci cd sql csv xls xlsx docx pptx pdf png jpg jpeg svg json jsonl yaml yml xml html
  css js ts tsx txt http https url uri dns cdn ssl tls ssh vpn ip tcp smtp sso mfa jwt oauth saml rest cpu gpu ram kb mb gb
  tb os db vm orm mcp uuid wcag env src hrs mins approx incl excl misc dept`);

/** Products that a business works with. One that is also a client is masked like any other. */
export const PRODUCTS =
  wordSet(`cadre quickbooks qbo xero netsuite freshbooks stripe paypal gusto expensify harvest toggl
  clockify productive jira confluence trello asana clickup basecamp notion airtable slack zoom gmail google outlook
  microsoft excel powerpoint sharepoint dropbox docusign salesforce hubspot zendesk intercom mailchimp shopify wordpress
  webflow drupal figma miro canva photoshop github gitlab bitbucket git docker kubernetes kubectl terraform aws azure gcp
  vercel netlify heroku cloudflare datadog sentry grafana postgres postgresql mysql sqlite mongodb redis kafka nginx
  elasticsearch graphql prisma temporal node nodejs npm react vue angular svelte nextjs typescript javascript python java
  kotlin php laravel django rails linux ubuntu windows macos ios android iphone ipad chrome firefox safari markdown openai
  chatgpt gpt anthropic gemini ollama presidio linkedin youtube facebook instagram tiktok kanban scrum agile async`);

/** After a number, these make it a quantity. */
export const UNITS =
  wordSet(`k m mm bn thousand million billion percent pct pts points bps x times h hr hrs hours hour min
  minutes days day weeks week months month years year quarters dollars euros pounds cents people staff employees users
  seats clients customers projects invoices issues tickets tasks items units rows records orders tokens open overdue
  billable blocked total left more of per`);
