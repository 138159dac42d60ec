// Which screen each address names. A night's link is not here: app.tsx draws it without this file.

import type { Routes } from "../lib/platform";
import { platform } from "../lib/platform";
import { HandScreen } from "../screens/check-hand/hand-screen";
import { DealScreen } from "../screens/dice/deal-screen";
import { Dice } from "../screens/dice/dice";
import { GardenScreen } from "../screens/garden/garden-screen";
import { History } from "../screens/history/history";
import { Home } from "../screens/home/home";
import { HouseScreen } from "../screens/house-rules/house-screen";
import { RuleSheet } from "../screens/house-rules/rule-sheet";
import { AmbitionsScreen } from "../screens/learn/ambitions-screen";
import { ChartScreen } from "../screens/learn/chart-screen";
import { HelpScreen } from "../screens/learn/help-screen";
import { LearnScreen } from "../screens/learn/learn-screen";
import { PracticeScreen } from "../screens/learn/practice-screen";
import { TurnScreen } from "../screens/learn/turn-screen";
import { WhatTileScreen } from "../screens/learn/what-tile-screen";
import { NewTable } from "../screens/new-table/new-table";
import { OpenScreen } from "../screens/open/open";
import { Season } from "../screens/season/season";
import { Settings } from "../screens/settings/settings";
import { SettleUp } from "../screens/settle-up/settle-up";
import { ShowTable } from "../screens/show-table/show-table";
import { StatementScreen } from "../screens/statement/statement-screen";
import { Joker } from "../screens/table/joker";
import { Seats } from "../screens/table/seats";
import { Table } from "../screens/table/table";
import { TakeNight } from "../screens/take-night/take-night";
import { TeachScreen } from "../screens/teach-tiles/teach-screen";
import { ClaimScreen } from "../screens/tie/claim-screen";
import { TieScreen } from "../screens/tie/tie-screen";
import { Win } from "../screens/win/win";

const ANYWHERE: Routes = {
  dice: Dice,
  deal: DealScreen,
  hand: HandScreen,
  mahjong: HandScreen, // its address in release 0.1
  tie: TieScreen,
  claim: ClaimScreen,
  learn: LearnScreen,
  "learn-tile": WhatTileScreen,
  "learn-chart": ChartScreen,
  "learn-turn": TurnScreen,
  "learn-ambitions": AmbitionsScreen,
  "learn-practice": PracticeScreen,
  help: HelpScreen,
  teach: TeachScreen,
  house: HouseScreen,
  sheet: RuleSheet,
  settings: Settings,
  open: OpenScreen,
};

const AWAY_FROM_A_TABLE: Routes = {
  start: NewTable,
  "take-night": TakeNight,
};

const AT_A_TABLE: Routes = {
  win: Win,
  garden: GardenScreen,
  joker: Joker,
  seats: Seats,
  history: History,
  settle: SettleUp,
  season: Season,
  statement: StatementScreen,
  "show-table": ShowTable,
};

export function screenFor(name: string, atTable: boolean): Routes[string] {
  const routes = atTable
    ? { ...ANYWHERE, ...AT_A_TABLE, ...platform.tableRoutes }
    : { ...ANYWHERE, ...AWAY_FROM_A_TABLE, ...platform.routes };
  const named = Object.hasOwn(routes, name) ? routes[name] : undefined;
  return named ?? (atTable ? Table : Home);
}
