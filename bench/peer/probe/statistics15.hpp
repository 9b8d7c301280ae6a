// The further symbols and offsets of Debian's 15.1-1 that statistics.hpp needs.
#pragma once
#include "openttd15.hpp"

// The game's Money is returned through memory, as the destructor has it here.
struct Money { int64_t pounds; ~Money() {} };
struct ListItem { u16 engine, group; u8 flags, indent; u16 levels; };
struct PurchaseWindow { FIELD(void **, vtable, 0) FIELD(std::vector<ListItem>, items, 272) };
struct CostView { FIELD(int64_t, pounds, 0) };
struct EngineView { FIELD(u8, list_flags, 69) };
struct VehicleView { FIELD(u32, to_transfer, 376) FIELD(u8, ticks, 402) FIELD(u32, weight, 552) FIELD(u32, effort, 560) FIELD(u32, power, 568) };

template <class View, class T> View &As(T *p) { return *reinterpret_cast<View *>(p); }

constexpr u32 QUERY_COST = 4, NO_TILE = ~0u;
constexpr u8 FOLDED = 2, SHADED = 4; // flags in the purchase list

extern void *purchase_window_vtable[] asm("_ZTV18BuildVehicleWindow");

Money EngineCost(Engine *) asm("_ZNK6Engine7GetCostEv");
Money EngineRunningCost(Engine *) asm("_ZNK6Engine14GetRunningCostEv");
u32 EngineSpeed(Engine *) asm("_ZNK6Engine18GetDisplayMaxSpeedEv");
u32 EnginePower(Engine *) asm("_ZNK6Engine8GetPowerEv");
u32 EngineWeight(Engine *) asm("_ZNK6Engine16GetDisplayWeightEv");
u32 EngineEffort(Engine *) asm("_ZNK6Engine27GetDisplayMaxTractiveEffortEv");
u16 EngineRange(Engine *) asm("_ZNK6Engine8GetRangeEv");
i32 EngineLife(Engine *) asm("_ZNK6Engine19GetLifeLengthInDaysEv");
u32 KmPerHour(u32 speed, u8 kind) asm("_Z32ConvertKmhishSpeedToDisplaySpeedj11VehicleType");
Money TrainRunningCost(Vehicle *) asm("_ZNK5Train14GetRunningCostEv");
Money RoadRunningCost(Vehicle *) asm("_ZNK11RoadVehicle14GetRunningCostEv");
Money ShipRunningCost(Vehicle *) asm("_ZNK4Ship14GetRunningCostEv");
Money AircraftRunningCost(Vehicle *) asm("_ZNK8Aircraft14GetRunningCostEv");
int TrainSpeed(Vehicle *) asm("_ZNK5Train18GetDisplayMaxSpeedEv");
int RoadSpeed(Vehicle *) asm("_ZNK11RoadVehicle18GetDisplayMaxSpeedEv");
int ShipSpeed(Vehicle *) asm("_ZNK4Ship18GetDisplayMaxSpeedEv");
int AircraftSpeed(Vehicle *) asm("_ZNK8Aircraft18GetDisplayMaxSpeedEv");
void WeighTrain(Vehicle *) asm("_ZN13GroundVehicleI5TrainL11VehicleType0EE12CargoChangedEv");
void WeighRoadVehicle(Vehicle *) asm("_ZN13GroundVehicleI11RoadVehicleL11VehicleType1EE12CargoChangedEv");
void ShowEffects(Vehicle *) asm("_ZNK7Vehicle16ShowVisualEffectEv");
void CreateEffect(Vehicle *, int x, int y, int z, u8 kind) asm("_Z22CreateEffectVehicleRelPK7Vehicleiii17EffectVehicleType");
u32 Unload(void *cargo, u32 most) asm("_ZN16VehicleCargoList6UnloadEjP16StationCargoListhP12CargoPaymentN10StrongType7TypedefIj12TileIndexTagJNS4_7CompareENS4_7IntegerENS4_10CompatibleIiEENS9_IlEEEEE");
Cost SetColour(u32, u8 scheme, bool first, u8 colour) asm("_Z19CmdSetCompanyColour" FLAGS "12LiverySchemeb7Colours");
void IntroduceEngines() asm("_Z14StartupEnginesv");
void OpenPurchaseWindow(u32 depot, u8 kind) asm("_Z22ShowBuildVehicleWindowN10StrongType7TypedefIj12TileIndexTagJNS_7CompareENS_7IntegerENS_10CompatibleIiEENS4_IlEEEEE11VehicleType");
PurchaseWindow *FindWindow(u32 window_class) asm("_Z17FindWindowByClass11WindowClass");
i32 DateOf(i32 year, u8 month, u8 day) asm("_ZN17TimerGameCalendar16ConvertYMDToDateEN10StrongType7TypedefIiN9TimerGameI8CalendarE7YearTagIS3_EEJNS0_7CompareENS0_7IntegerEEEEhh");
