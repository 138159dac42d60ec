// Which screen each address names.
import { host } from "@host";
import { Dice } from "../dice/dice";
import { Season } from "../group/season";
import { Settle } from "../group/settle";
import { History } from "../history/history";
import { Home } from "../home/home";
import { Start } from "../start/start";
import { Joker } from "../table/joker";
import { Seats } from "../table/seats";
import { Table } from "../table/table";
import { Win } from "../win/win";
import type { Routes } from "./host";

const ANYWHERE: Routes = {
  dice: Dice,
};

const AWAY_FROM_A_TABLE: Routes = {
  start: Start,
};

const AT_A_TABLE: Routes = {
  win: Win,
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
