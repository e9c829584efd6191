import { approvalRoutes } from './approvals.js';
import { assistantRoutes } from './assistants.js';
import { attachmentRoutes } from './attachments.js';
import { auditRoutes } from './audit.js';
import { autonomyRoutes } from './autonomy.js';
import { boardRoutes } from './board.js';
import { catalogueRoutes } from './catalogue.js';
import { channelRoutes } from './channels.js';
import { chartRoutes } from './chart.js';
import { codeRoutes } from './code.js';
import { codecRoutes } from './codec.js';
import { commentRoutes } from './comments.js';
import { contactRoutes } from './contacts.js';
import { conversationRoutes } from './conversations.js';
import { costRoutes } from './costs.js';
import { dashboardRoutes } from './dashboard.js';
import { dataCareRoutes } from './data-care.js';
import { deliveryRoutes } from './deliveries.js';
import { directiveRoutes } from './directives.js';
import { employeeVersionRoutes } from './employee-versions.js';
import { employeeRoutes } from './employees.js';
import { employmentRoutes } from './employment.js';
import { entityRoutes } from './entities.js';
import { evaluationRoutes } from './evaluations.js';
import { exampleRoutes } from './examples.js';
import { figureRoutes } from './figures.js';
import { flagRoutes } from './flags.js';
import { gapRoutes } from './gaps.js';
import { gitWebhookRoutes } from './git-webhooks.js';
import { handoffRoutes } from './handoffs.js';
import { healthRoutes } from './health.js';
import { hiringRoutes } from './hiring.js';
import { inboxRoutes } from './inbox.js';
import { insightRoutes } from './insights.js';
import { invitationRoutes } from './invitations.js';
import { lessonRoutes } from './lessons.js';
import { linkRoutes } from './links.js';
import { meRoutes } from './me.js';
import { modelCallRoutes } from './model-calls.js';
import { modelSeatRoutes } from './model-seats.js';
import { modelRoutes } from './models.js';
import { organizationRoutes } from './organizations.js';
import { peopleRoutes } from './people.js';
import { planRoutes } from './plans.js';
import { qualityRoutes } from './quality.js';
import { recipientRoutes } from './recipients.js';
import { redactionRoutes } from './redaction.js';
import { replayRoutes } from './replays.js';
import { repositoryRoutes } from './repositories.js';
import { runRoutes } from './runs.js';
import { safetyRoutes } from './safety.js';
import { seatToolRoutes } from './seat-tools.js';
import { seatRoutes } from './seats.js';
import { sessionRoutes } from './sessions.js';
import { settingsRoutes } from './settings.js';
import { skillRepositoryRoutes } from './skill-repository.js';
import { skillRoutes } from './skills.js';
import { slackRoutes } from './slack.js';
import { slackLinkRoutes } from './slack-links.js';
import { sourceConnectionRoutes } from './source-connections.js';
import { sourceReaderRoutes } from './source-readers.js';
import { sourceRoutes } from './sources.js';
import { statementRoutes } from './statements.js';
import { studioRoutes } from './studio.js';
import { taskRoutes } from './tasks.js';
import { teamLinkRoutes } from './team-links.js';
import { teamRoutes } from './teams.js';
import { templateUseRoutes } from './template-uses.js';
import { templateRoutes } from './templates.js';
import { tokenRoutes } from './tokens.js';
import { toolServerRoutes } from './tool-servers.js';
import { trackerRoutes } from './trackers.js';
import { webhookRoutes } from './webhooks.js';

/** Every route. The app, the OpenAPI document and the typed client are all made from this list. */
export const routes = [
  ...healthRoutes,
  ...sessionRoutes,
  ...linkRoutes,
  ...meRoutes,
  ...organizationRoutes,
  ...planRoutes,
  ...catalogueRoutes,
  ...templateRoutes,
  ...templateUseRoutes,
  ...gapRoutes,
  ...chartRoutes,
  ...teamRoutes,
  ...seatRoutes,
  ...teamLinkRoutes,
  ...peopleRoutes,
  ...invitationRoutes,
  ...tokenRoutes,
  ...assistantRoutes,
  ...employeeRoutes,
  ...hiringRoutes,
  ...employmentRoutes,
  ...employeeVersionRoutes,
  ...skillRoutes,
  ...studioRoutes,
  ...evaluationRoutes,
  ...exampleRoutes,
  ...qualityRoutes,
  ...replayRoutes,
  ...skillRepositoryRoutes,
  ...repositoryRoutes,
  ...trackerRoutes,
  ...gitWebhookRoutes,
  ...dashboardRoutes,
  ...runRoutes,
  ...figureRoutes,
  ...conversationRoutes,
  ...boardRoutes,
  ...taskRoutes,
  ...commentRoutes,
  ...handoffRoutes,
  ...lessonRoutes,
  ...entityRoutes,
  ...statementRoutes,
  ...approvalRoutes,
  ...autonomyRoutes,
  ...toolServerRoutes,
  ...seatToolRoutes,
  ...deliveryRoutes,
  ...flagRoutes,
  ...directiveRoutes,
  ...insightRoutes,
  ...inboxRoutes,
  ...safetyRoutes,
  ...sourceRoutes,
  ...sourceConnectionRoutes,
  ...sourceReaderRoutes,
  ...settingsRoutes,
  ...modelRoutes,
  ...modelSeatRoutes,
  ...modelCallRoutes,
  ...costRoutes,
  ...redactionRoutes,
  ...channelRoutes,
  ...webhookRoutes,
  ...slackRoutes,
  ...slackLinkRoutes,
  ...recipientRoutes,
  ...contactRoutes,
  ...attachmentRoutes,
  ...auditRoutes,
  ...dataCareRoutes,
  ...codeRoutes,
  ...codecRoutes,
] as const;
