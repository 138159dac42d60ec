// Which screen each address names.
import { host } from "@host";
import { Dice } from "../dice/dice";
import { Season } from "../group/season";
import { Settle } from "../group/settle";
import { GardenScreen } from "../hand/garden-screen";
import { HandScreen } from "../hand/hand-screen";
import { History } from "../history/history";
import { Home } from "../home/home";
import { HouseScreen } from "../house/house-screen";
import { SheetScreen } from "../house/sheet-screen";
import { ChartScreen } from "../learn/chart-screen";
import { HelpScreen } from "../learn/help-screen";
import { LearnScreen } from "../learn/learn-screen";
import { TurnScreen } from "../learn/turn-screen";
import { WhatTileScreen } from "../learn/what-tile-screen";
import { Start } from "../start/start";
import { Joker } from "../table/joker";
import { Seats } from "../table/seats";
import { Table } from "../table/table";
import { TeachScreen } from "../teach/teach-screen";
import { ClaimScreen } from "../tie/claim-screen";
import { TieScreen } from "../tie/tie-screen";
import { Win } from "../win/win";
import type { Routes } from "./host";

const ANYWHERE: Routes = {
  dice: Dice,
  hand: HandScreen,
  mahjong: HandScreen, // its address in release 0.1
  tie: TieScreen,
  claim: ClaimScreen,
  learn: LearnScreen,
  "learn-tile": WhatTileScreen,
  "learn-chart": ChartScreen,
  "learn-turn": TurnScreen,
  help: HelpScreen,
  teach: TeachScreen,
  house: HouseScreen,
  sheet: SheetScreen,
};

const AWAY_FROM_A_TABLE: Routes = {
  start: Start,
};

const AT_A_TABLE: Routes = {
  win: Win,
  garden: GardenScreen,
  joker: Joker,
  seats: Seats,
  history: History,
  settle: Settle,
  season: Season,
};

export function screenFor(name: string, atTable: boolean): Routes[string] {
  const routes = atTable
    ? { ...ANYWHERE, ...AT_A_TABLE, ...host.tableRoutes }
    : { ...ANYWHERE, ...AWAY_FROM_A_TABLE, ...host.routes };
  const named = Object.hasOwn(routes, name) ? routes[name] : undefined;
  return named ?? (atTable ? Table : Home);
}
