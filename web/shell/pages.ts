import {
  Activity,
  BookOpen,
  Brain,
  Building2,
  ChartNoAxesColumn,
  Code,
  Coins,
  Cpu,
  Database,
  Files,
  FolderUp,
  Gauge,
  Inbox,
  LayoutTemplate,
  type LucideIcon,
  MessageCircle,
  Network,
  ReceiptText,
  ScrollText,
  Send,
  ShieldCheck,
  SquareKanban,
  Store,
  Sunrise,
  UserPlus,
  Users,
  Wrench,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { AccountPage } from '../pages/account/account-page.js';
import { ActionsPage } from '../pages/actions/actions-page.js';
import { ReceiptPage } from '../pages/actions/receipt-page.js';
import { AskPage } from '../pages/ask/ask-page.js';
import { AuditPage } from '../pages/audit/audit-page.js';
import { BoardPage } from '../pages/board/board-page.js';
import { ChannelsPage } from '../pages/channels/channels-page.js';
import { CodeFilePage } from '../pages/code/code-file-page.js';
import { CodePage } from '../pages/code/code-page.js';
import { CostPage } from '../pages/cost/cost-page.js';
import { DataPage } from '../pages/data/data-page.js';
import { EmployeePage } from '../pages/employee/employee-page.js';
import { FilePage } from '../pages/files/file-page.js';
import { FilesPage } from '../pages/files/files-page.js';
import { HirePage } from '../pages/hire/hire-page.js';
import { InboxCount } from '../pages/inbox/inbox-count.js';
import { InboxPage } from '../pages/inbox/inbox-page.js';
import { EntityPage } from '../pages/memory/entity-page.js';
import { MemoryPage } from '../pages/memory/memory-page.js';
import { ModelsPage } from '../pages/models/models-page.js';
import { OrganizationPage } from '../pages/organization/organization-page.js';
import { TeamPage } from '../pages/organization/team-page.js';
import { OrganizationsPage } from '../pages/organizations/organizations-page.js';
import { PeoplePage } from '../pages/people/people-page.js';
import { CataloguePage } from '../pages/plans/catalogue-page.js';
import { PlanPage } from '../pages/plans/plan-page.js';
import { PrivacyPage } from '../pages/privacy/privacy-page.js';
import { RunPage } from '../pages/runs/run-page.js';
import { RunsPage } from '../pages/runs/runs-page.js';
import { ScorecardPage } from '../pages/scorecard/scorecard-page.js';
import { LibraryPage } from '../pages/skills/library-page.js';
import { RepositoryPage } from '../pages/skills/repository-page.js';
import { SkillPage } from '../pages/skills/skill-page.js';
import { StudioPage } from '../pages/skills/studio-page.js';
import { SourcesPage } from '../pages/sources/sources-page.js';
import { TaskPage } from '../pages/tasks/task-page.js';
import { BuilderPage } from '../pages/templates/builder-page.js';
import { TemplatesPage } from '../pages/templates/templates-page.js';
import { TodayPage } from '../pages/today/today-page.js';
import { ToolsPage } from '../pages/tools/tools-page.js';
import { can, canAnywhere, type Session } from './session.js';

export const MENU_GROUPS = ['Work', 'Employees', 'Organization'] as const;

export interface PageEntry {
  path: string;
  component: ComponentType;
  /** Unset for a page that anybody signed in may open. */
  allowed?(session: Session): boolean;
  menu?: { group: (typeof MENU_GROUPS)[number]; title: string; icon: LucideIcon; count?: ComponentType };
}

const seesOutputs = (session: Session): boolean => canAnywhere(session, 'outputs.view');

/** Every page of the shell. The router and the menu are both made from this list. */
export const PAGES: PageEntry[] = [
  { path: '/', component: TodayPage, menu: { group: 'Work', title: 'Today', icon: Sunrise } },
  {
    path: '/inbox',
    component: InboxPage,
    allowed: seesOutputs,
    menu: { group: 'Work', title: 'Inbox', icon: Inbox, count: InboxCount },
  },
  {
    path: '/board/:teamId?',
    component: BoardPage,
    allowed: seesOutputs,
    menu: { group: 'Work', title: 'Board', icon: SquareKanban },
  },
  { path: '/tasks/:id', component: TaskPage, allowed: seesOutputs },
  {
    path: '/ask/:id?',
    component: AskPage,
    allowed: (session) => canAnywhere(session, 'tasks.work'),
    menu: { group: 'Work', title: 'Ask', icon: MessageCircle },
  },
  {
    path: '/scorecard',
    component: ScorecardPage,
    menu: { group: 'Work', title: 'Scorecard', icon: ChartNoAxesColumn },
  },
  { path: '/runs', component: RunsPage, allowed: seesOutputs, menu: { group: 'Work', title: 'Runs', icon: Activity } },
  { path: '/runs/:id', component: RunPage, allowed: seesOutputs },
  {
    path: '/actions',
    component: ActionsPage,
    allowed: seesOutputs,
    menu: { group: 'Work', title: 'Activity', icon: ReceiptText },
  },
  { path: '/actions/:id', component: ReceiptPage, allowed: seesOutputs },
  { path: '/files', component: FilesPage, allowed: seesOutputs, menu: { group: 'Work', title: 'Files', icon: Files } },
  { path: '/files/:id', component: FilePage, allowed: seesOutputs },
  {
    path: '/code/:teamId?',
    component: CodePage,
    allowed: seesOutputs,
    menu: { group: 'Work', title: 'Code', icon: Code },
  },
  { path: '/repositories/:id/file', component: CodeFilePage, allowed: seesOutputs },
  {
    path: '/memory/:tab?',
    component: MemoryPage,
    allowed: seesOutputs,
    menu: { group: 'Work', title: 'Memory', icon: Brain },
  },
  { path: '/memory/knowledge/:id', component: EntityPage, allowed: seesOutputs },
  { path: '/employees/:slug/:tab?', component: EmployeePage },
  {
    path: '/hire',
    component: HirePage,
    allowed: (session) => canAnywhere(session, 'employee.configure'),
    menu: { group: 'Employees', title: 'Hire', icon: UserPlus },
  },
  {
    path: '/skills',
    component: LibraryPage,
    allowed: seesOutputs,
    menu: { group: 'Employees', title: 'Skills', icon: BookOpen },
  },
  { path: '/skills/:id/:tab?', component: SkillPage, allowed: seesOutputs },
  { path: '/studio/:id?', component: StudioPage, allowed: (session) => can(session, 'skills.author') },
  { path: '/skill-repository', component: RepositoryPage, allowed: (session) => can(session, 'skills.author') },
  {
    path: '/organization',
    component: OrganizationPage,
    allowed: seesOutputs,
    menu: { group: 'Organization', title: 'Chart', icon: Network },
  },
  { path: '/organization/:teamId', component: TeamPage, allowed: seesOutputs },
  {
    path: '/templates',
    component: TemplatesPage,
    allowed: (session) => canAnywhere(session, 'teams.manage'),
    menu: { group: 'Organization', title: 'Templates', icon: LayoutTemplate },
  },
  { path: '/templates/:id', component: BuilderPage, allowed: (session) => can(session, 'organization.manage') },
  {
    path: '/sources/:tab?',
    component: SourcesPage,
    allowed: (session) => can(session, 'sources.manage'),
    menu: { group: 'Organization', title: 'Sources', icon: FolderUp },
  },
  {
    path: '/channels/:tab?',
    component: ChannelsPage,
    allowed: (session) => can(session, 'organization.manage'),
    menu: { group: 'Organization', title: 'Channels', icon: Send },
  },
  {
    path: '/models/:tab?',
    component: ModelsPage,
    allowed: (session) => canAnywhere(session, 'keys.assign'),
    menu: { group: 'Organization', title: 'Models', icon: Cpu },
  },
  {
    path: '/tools',
    component: ToolsPage,
    allowed: (session) => can(session, 'keys.manage'),
    menu: { group: 'Organization', title: 'Tools', icon: Wrench },
  },
  {
    path: '/cost',
    component: CostPage,
    allowed: (session) => canAnywhere(session, 'keys.assign'),
    menu: { group: 'Organization', title: 'Cost', icon: Coins },
  },
  {
    path: '/privacy',
    component: PrivacyPage,
    allowed: (session) => can(session, 'organization.manage'),
    menu: { group: 'Organization', title: 'Privacy', icon: ShieldCheck },
  },
  {
    path: '/data',
    component: DataPage,
    allowed: (session) => can(session, 'organization.manage'),
    menu: { group: 'Organization', title: 'Data', icon: Database },
  },
  {
    path: '/people',
    component: PeoplePage,
    allowed: (session) => canAnywhere(session, 'people.manage'),
    menu: { group: 'Organization', title: 'People', icon: Users },
  },
  {
    path: '/audit',
    component: AuditPage,
    allowed: (session) => canAnywhere(session, 'audit.view'),
    menu: { group: 'Organization', title: 'Audit', icon: ScrollText },
  },
  {
    path: '/plan',
    component: PlanPage,
    allowed: (session) => can(session, 'organization.manage'),
    menu: { group: 'Organization', title: 'Plan', icon: Gauge },
  },
  {
    path: '/catalogue',
    component: CataloguePage,
    allowed: ({ user }) => user.platformAdmin,
    menu: { group: 'Organization', title: 'Catalogue', icon: Store },
  },
  {
    path: '/organizations',
    component: OrganizationsPage,
    allowed: ({ user }) => user.platformAdmin,
    menu: { group: 'Organization', title: 'Organizations', icon: Building2 },
  },
  { path: '/account', component: AccountPage },
];
