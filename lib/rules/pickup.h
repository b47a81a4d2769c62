/* ITEM-1: how long it takes to pick an item up. Server and client share it. */
#pragma once

#include "content/content.h"

/* An auto item takes no hold at all, and an instant one a hold of 0. */
double pickup_hold_s(const GameRules *rules, Pickup pickup);
