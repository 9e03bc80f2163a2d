{ The part of dump.pas that prints the sections which The Depths added. }

procedure Truth(Path: string; Value: Boolean);
begin
  WriteLn(Path, ' ', Value);
end;

procedure ShowIntrinsics(P: string; var Flags);
var
  Intrinsics: set of TIntrinsic absolute Flags;
  Intrinsic: TIntrinsic;
  Count: Integer;
  S: string;
begin
  Count := 0;
  for Intrinsic := Low(TIntrinsic) to High(TIntrinsic) do
    if Intrinsic in Intrinsics then
    begin
      Str(Intrinsic, S); Named(At(P, Count), S);
      Inc(Count);
    end;
end;

procedure ShowArticle(P: string; var Article: TArticle);
var
  S: string;
begin
  with Article do
  begin
    Number(P + '/kind', Kind);
    Number(P + '/plus', Plus);
    Number(P + '/count', Count);
    Truth(P + '/readied', Readied);
    Str(Grace, S); Named(P + '/grace', S);
    Number(P + '/remains', Remains);
    Unsigned(P + '/died', Died);
    Number(P + '/guise', Guise);
    Truth(P + '/hides_grace', HidesGrace);
    Truth(P + '/hides_plus', HidesPlus);
    if Brand.Count > 0 then
    begin
      Str(Brand.Slots[0], S); Named(P + '/brand/0', S);
    end;
  end;
end;

{ Takes and prints a record, if its section is about the party. }
function ShowsMember(Tag: string; I: LongInt): Boolean;
var
  OneVocation: TVocation;
  OnePractice: TPractice;
  OneLearnt: TLearnt;
  OnePlight: TPlight;
  OneGift: TGift;
  OneForm: TForm;
  OneAlly: TAlly;
  OneVow: TVow;
  OneDue: TDue;
  OneSale: TSale;
  OnePickup: TPicking;
  Owed: Integer;
  OneOrders: TOrders;
  OneEase: TEase;
  OneCarried: TCarried;
  OneArticle: TArticle;
  P, S: string;
  N: Integer;
begin
  ShowsMember := True;
  if Tag = 'CALL' then with OneVocation do
  begin
    Take(OneVocation, SizeOf(OneVocation));
    P := At(Root + '/vocations', I);
    Number(P + '/member', Member);
    Number(P + '/calling', Calling);
    Str(Sex, S); Named(P + '/sex', S);
    Str(Side, S); Named(P + '/side', S);
    Str(FirstSide, S); Named(P + '/first_side', S);
    Number(P + '/merit', Merit);
    Number(P + '/patience', Patience);
    Number(P + '/anger', Anger);
    Number(P + '/nutrition', Nutrition);
    Number(P + '/best_experience', BestExperience);
    Number(P + '/best_level', BestLevel);
    for N := 0 to 6 do Number(At(P + '/sapped', N), Sapped[N]);
    for N := 0 to 6 do Number(At(P + '/exercise', N), Exercise[N]);
    Number(P + '/health_part', HealthPart);
    Number(P + '/mana_part', ManaPart);
    Unsigned(P + '/age', Age);
  end
  else if Tag = 'ARMS' then with OnePractice do
  begin
    Take(OnePractice, SizeOf(OnePractice));
    P := At(Root + '/practice', I);
    Number(P + '/member', Member);
    Str(Arm, S); Named(P + '/arm', S);
    Number(P + '/hits', Hits);
  end
  else if Tag = 'LERN' then with OneLearnt do
  begin
    Take(OneLearnt, SizeOf(OneLearnt));
    P := At(Root + '/memory', I);
    Number(P + '/member', Member);
    Number(P + '/spell', Spell);
    Truth(P + '/forgotten', Forgotten);
    Truth(P + '/proven', Proven);
  end
  else if Tag = 'COND' then with OnePlight do
  begin
    Take(OnePlight, SizeOf(OnePlight));
    P := At(Root + '/conditions', I);
    Number(P + '/member', Member);
    Str(Condition, S); Named(P + '/condition', S);
    Number(P + '/turns', Turns);
  end
  else if Tag = 'GIFT' then with OneGift do
  begin
    Take(OneGift, SizeOf(OneGift));
    P := At(Root + '/gifts', I);
    Number(P + '/member', Member);
    ShowIntrinsics(P + '/intrinsics', Intrinsics);
    Str(Source, S); Named(P + '/source', S);
    Number(P + '/id', Id);
    Truth(P + '/runs_out', RunsOut);
    Number(P + '/turns', Turns);
  end
  else if Tag = 'FORM' then with OneForm do
  begin
    Take(OneForm, SizeOf(OneForm));
    P := At(Root + '/forms', I);
    Number(P + '/member', Member);
    Number(P + '/monster', Monster);
    Number(P + '/turns', Turns);
    Number(P + '/hit_points', HitPoints);
    Number(P + '/max_hit_points', MaxHitPoints);
  end
  else if Tag = 'ORDR' then with OneOrders do
  begin
    Take(OneOrders, SizeOf(OneOrders));
    P := At(Root + '/orders', I);
    Number(P + '/member', Member);
    Truth(P + '/quick', Quick);
    Truth(P + '/spares_magic', SparesMagic);
  end
  else if Tag = 'EASE' then
  begin
    Take(OneEase, SizeOf(OneEase));
    Str(OneEase.Difficulty, S); Named(Root + '/ease/difficulty', S);
  end
  else if Tag = 'VOWS' then with OneVow do
  begin
    Take(OneVow, SizeOf(OneVow));
    P := At(Root + '/vows', I);
    Number(P + '/member', Member);
    Truth(P + '/crowned', Crowned);
    Truth(P + '/turned', Turned);
    Str(OwnSide, S); Named(P + '/own_side', S);
    Truth(P + '/in_debt', InDebt);
  end
  else if Tag = 'DUES' then with OneDue do
  begin
    Take(OneDue, SizeOf(OneDue));
    P := At(Root + '/dues', I);
    Number(P + '/member', Member);
    Number(P + '/mana', Mana);
    for Owed := 0 to Boons.Count - 1 do
    begin
      Str(Boons.Slots[Owed], S); Named(At(P + '/boons', Owed), S);
    end;
    Letters(P + '/undoing', Undoing);
  end
  else if Tag = 'SOLD' then with OneSale do
  begin
    Take(OneSale, SizeOf(OneSale));
    P := At(Root + '/sold', I);
    Number(P + '/kind', Kind);
    Str(Grace, S); Named(P + '/grace', S);
    Number(P + '/count', Count);
  end
  else if Tag = 'PICK' then with OnePickup do
  begin
    Take(OnePickup, SizeOf(OnePickup));
    P := At(Root + '/pickup', I);
    Str(Sort, S); Named(P + '/sort', S);
    Str(Rule, S); Named(P + '/rule', S);
  end
  else if Tag = 'ALLY' then with OneAlly do
  begin
    Take(OneAlly, SizeOf(OneAlly));
    P := At(Root + '/allies', I);
    Number(P + '/monster', Monster);
    Number(P + '/hit_points', HitPoints);
    Number(P + '/max_hit_points', MaxHitPoints);
  end
  else if Tag = 'PACK' then with OneCarried do
  begin
    Take(OneCarried, SizeOf(OneCarried));
    P := At(Root + '/packs', I);
    Number(P + '/member', Member);
    ShowArticle(P + '/item', Item);
  end
  else if Tag = 'BNDL' then with OneArticle do
  begin
    Take(OneArticle, SizeOf(OneArticle));
    P := At(Root + '/articles', I);
    ShowArticle(P, OneArticle);
  end
  else
    ShowsMember := False;
end;

{ And if it is about the dungeon. }
function ShowsDungeon(Tag: string; I: LongInt): Boolean;
var
  OneDelve: TDelve;
  OneGuise: TGuise;
  OneFloor: TFloor;
  OneSurvey: TSurvey;
  OneFeature: TFeature;
  OneHeap: THeap;
  OneLying: TLying;
  OneLurker: TLurker;
  OneTroop: TTroop;
  OneSurvivor: TSurvivor;
  OnePet: TPet;
  P, S: string;
  N: Integer;
begin
  ShowsDungeon := True;
  if Tag = 'DELV' then with OneDelve do
  begin
    Take(OneDelve, SizeOf(OneDelve));
    P := Root + '/delve';
    for N := 0 to 1 do Unsigned(At(P + '/seed', N), Seed[N]);
    Str(Death, S); Named(P + '/death', S);
    Unsigned(P + '/turn', Turn);
    Number(P + '/deepest', Deepest);
    Number(P + '/recall_depth', RecallDepth);
    Number(P + '/recall', Recall);
    Unsigned(P + '/kills', Kills);
    Number(P + '/gifts', Gifts);
    ShowRows(P + '/detected', Detected);
  end
  else if Tag = 'GUIS' then with OneGuise do
  begin
    Take(OneGuise, SizeOf(OneGuise));
    P := At(Root + '/guises', I);
    Number(P + '/kind', Kind);
    Number(P + '/guise', Guise);
  end
  else if Tag = 'FLOR' then with OneFloor do
  begin
    Take(OneFloor, SizeOf(OneFloor));
    P := At(Root + '/floors', I);
    Number(P + '/map', Map);
    ShowRows(P + '/north', North);
    ShowRows(P + '/west', West);
  end
  else if Tag = 'SURV' then with OneSurvey do
  begin
    Take(OneSurvey, SizeOf(OneSurvey));
    P := At(Root + '/surveys', I);
    Number(P + '/map', Map);
    ShowRows(P + '/mapped', Mapped);
    ShowRows(P + '/lit', Lit);
    Unsigned(P + '/goods', Goods);
    Unsigned(P + '/damages', Damages);
  end
  else if Tag = 'FIXT' then with OneFeature do
  begin
    Take(OneFeature, SizeOf(OneFeature));
    P := At(Root + '/fixtures', I);
    ShowSpot(P, Spot);
    Number(P + '/id', Id);
  end
  else if Tag = 'ROOM' then with OneFeature do
  begin
    Take(OneFeature, SizeOf(OneFeature));
    P := At(Root + '/rooms', I);
    ShowSpot(P, Spot);
    Number(P + '/id', Id);
  end
  else if Tag = 'HEAP' then with OneHeap do
  begin
    Take(OneHeap, SizeOf(OneHeap));
    P := At(Root + '/heaps', I);
    ShowSpot(P, Spot);
    Unsigned(P + '/gold', Gold);
    Truth(P + '/known', Known);
  end
  else if Tag = 'LOOT' then with OneLying do
  begin
    Take(OneLying, SizeOf(OneLying));
    P := At(Root + '/loot', I);
    ShowSpot(P, Spot);
    ShowArticle(P + '/item', Item);
  end
  else if Tag = 'LURK' then with OneLurker do
  begin
    Take(OneLurker, SizeOf(OneLurker));
    P := At(Root + '/lurkers', I);
    ShowSpot(P, Spot);
    Str(Temper, S); Named(P + '/temper', S);
  end
  else if Tag = 'BAND' then with OneTroop do
  begin
    Take(OneTroop, SizeOf(OneTroop));
    P := At(Root + '/troops', I);
    ShowSpot(P, Spot);
    Number(P + '/monster', Monster);
    Number(P + '/count', Count);
  end
  else if Tag = 'HURT' then with OneSurvivor do
  begin
    Take(OneSurvivor, SizeOf(OneSurvivor));
    P := At(Root + '/survivors', I);
    ShowSpot(P, Spot);
    Number(P + '/monster', Monster);
    Number(P + '/hit_points', HitPoints);
    Number(P + '/max_hit_points', MaxHitPoints);
    Number(P + '/slowings', Slowings);
  end
  else if Tag = 'PETS' then with OnePet do
  begin
    Take(OnePet, SizeOf(OnePet));
    P := At(Root + '/pets', I);
    Letters(P + '/name', Name);
    Number(P + '/monster', Monster);
    Number(P + '/hit_points', HitPoints);
    Number(P + '/max_hit_points', MaxHitPoints);
    Number(P + '/tameness', Tameness);
    Number(P + '/nutrition', Nutrition);
    Str(Keeping, S); Named(P + '/keeping', S);
    if LeftAt.Count > 0 then
    begin
      Number(P + '/left_at/0/map', LeftAt.Slots[0].Map);
      Number(P + '/left_at/0/x', LeftAt.Slots[0].X);
      Number(P + '/left_at/0/y', LeftAt.Slots[0].Y);
    end;
    Number(P + '/robbed', Robbed);
    Truth(P + '/saddled', Saddled);
  end
  else
    ShowsDungeon := False;
end;
