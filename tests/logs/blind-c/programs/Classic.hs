{-# LANGUAGE BangPatterns #-}
-- | These programs use only the libraries at hand for GHC 9.0.
module Main (main) where

import Common
import Control.Concurrent
import Control.Concurrent.STM
import Control.Exception
import Control.Monad
import Control.Parallel.Strategies
import Data.Array
import Data.Array.IO
import qualified Data.Array.Unboxed as U
import qualified Data.ByteString as B
import Data.IORef
import qualified Data.IntMap.Strict as IM
import Data.List (foldl')
import Foreign.StablePtr (newStablePtr)
import System.Mem (performMajorGC)

main :: IO ()
main = dispatch
  [ ("billing", billing), ("census", census), ("arena", arena), ("meter", meter), ("ledger", ledger)
  , ("curves", curves), ("orbits", orbits), ("tenants", tenants), ("pixels", pixels), ("trials", trials)
  , ("catalog", catalog), ("journal", journal), ("sessions", sessions), ("status", status), ("geo", geo)
  , ("etl", etl), ("spell", spell), ("tally", tally), ("integral", integral), ("batcher", batcher) ]

table :: Int -> IO (IM.IntMap Int)
table n = evaluate (IM.fromDistinctAscList [(k, k * 7) | k <- [0 .. n - 1]])
{-# NOINLINE table #-}

-- | A metrics thread forces a collection before each reading. The mended one does not.
billing :: Bool -> IO ()
billing v2 = do
  say <- newLogger
  rates <- table 120000
  _ <- forkIO . named "metrics" . forever $ sleepMs 12 >> unless v2 performMajorGC >> say "memory sampled"
  forM_ [1 .. 800] $ \i -> do
    total <- compute 1000 (rates IM.! i)
    when (i `mod` 50 == 0) (say (show total))

data Person = Person !Int !Int !Double

-- | Every record is loaded before any is summed. The mended one sums them as they come.
census :: Bool -> IO ()
census v2 = do
  let parse i = evaluate (Person (i `mod` 90) (shade i 977) (fromIntegral i))
      add !s (Person age town pay) = s + pay / fromIntegral (1 + age + town)
      rows = 4600000 :: Int
  if v2 then foldM (\ !s i -> add s <$> parse i) 0 [1 .. rows] >>= print
  else foldM (\ps i -> (: ps) <$> parse i) [] [1 .. rows] >>= print . foldl' add 0

-- | Each player has a stable pointer, which every minor GC visits. The mended one has a single pointer to them all.
arena :: Bool -> IO ()
arena v2 = do
  ticker "heartbeat" 100
  let players = 90000
  scores <- listArray (0, players - 1) <$> replicateM players (newIORef 0)
  if v2 then void (newStablePtr scores) else mapM_ newStablePtr scores
  forM_ [1 .. 3500] $ \turn -> compute 200 turn >>= writeIORef (scores ! (turn * 37 `mod` players))

-- | A running peak is updated lazily and read only at the end. The mended one is strict.
meter :: Bool -> IO ()
meter v2 = do
  peak <- newIORef 0
  forM_ [1 .. 400000] $ \i -> do
    reading <- compute 2 i
    (if v2 then modifyIORef' else modifyIORef) peak (max reading)
  readIORef peak >>= print

-- | Three clerks validate entries while holding a semaphore. The mended ones hold it only to post.
ledger :: Bool -> IO ()
ledger v2 = do
  say <- newLogger
  gate <- newQSem 1
  balance <- newIORef 0
  let locked = bracket_ (waitQSem gate) (signalQSem gate)
      post x = modifyIORef' balance (+ x)
      clerk c = named ("clerk-" ++ show c) . forM_ [1 .. 70] $ \i -> do
        entry <- compute 500 (c * 1000 + i)
        if v2 then compute 3500 entry >>= locked . post else locked (compute 3500 entry >>= post)
        when (i `mod` 20 == 0) (say "page posted")
  _ <- together (map clerk [1 .. 3])
  readIORef balance >>= print

-- | Pricers force one lazy table in the same order. The mended ones first fill a share each.
curves :: Bool -> IO ()
curves v2 = do
  days <- (+ 58) <$> getNumCapabilities
  let curve = listArray (0, days - 1) [digest 18000 d | d <- [0 ..]]
  when v2 . void $ together [forM_ [w, w + 4 .. days - 1] (evaluate . (curve !)) | w <- [0 .. 3]]
  prices <- together [sum <$> forM [0 .. days - 1] (\d -> evaluate (curve ! d) >>= compute 150 . (+ w)) | w <- [0 .. 3]]
  print (sum prices)

-- | The sparks evaluate only the outer pair. The mended ones evaluate its fields.
orbits :: Bool -> IO ()
orbits v2 = print (sum [x + y | (x, y) <- parMap (if v2 then rdeepseq else rseq) orbit [1 .. 240]])

orbit :: Int -> (Int, Int)
orbit body = (digest 2200 body, digest 2200 (body + 999))
{-# NOINLINE orbit #-}

-- | Jobs are split by tenant, and one tenant has most. The mended split deals them out in turn.
tenants :: Bool -> IO ()
tenants v2 = do
  ticker "progress" 80
  _ <- compute 50000 1
  let tenant j = if j `mod` 5 /= 0 then 3 else j `div` 5 `mod` 6
      owner j = if v2 then j `mod` 6 else tenant j
  sums <- together [named ("export/" ++ show w) (sum <$> mapM (compute 1700) [j | j <- [1 .. 600], owner j == w]) | w <- [0 .. 5 :: Int]]
  print (sum sums)

-- | There is a spark for each pixel. The mended one has a spark for each row.
pixels :: Bool -> IO ()
pixels v2 = print (sum (if v2 then parMap rseq (sum . row) ys else map (sum . withStrategy (parList rseq) . row) ys))
  where
    ys = [1 .. 3600]
    row y = [shade x y | x <- [1 .. 2000]]

shade :: Int -> Int -> Int
shade x y = foldl' (\a k -> (a * k + y) `rem` 65521) x [1 .. 24]
{-# NOINLINE shade #-}

-- | One thread runs on each capability. Only the flags differ in the mended run.
trials :: Bool -> IO ()
trials _ = do
  n <- getNumCapabilities
  together [sum <$> mapM (compute 800) [w, w + n .. 1400] | w <- [1 .. n]] >>= print . sum

-- | A rebuild computes while it holds the index. The mended one only swaps the result in.
catalog :: Bool -> IO ()
catalog v2 = do
  current <- newMVar 0
  _ <- forkOn 1 . forM_ [1 ..] $ \n -> do
    sleepMs 260
    inSpan "rebuild-index" $
      if v2 then compute 30000 n >>= void . swapMVar current else modifyMVar_ current (\_ -> compute 30000 n)
  arrivals (forkOn 0) 450 2000 $ \i -> inSpan "find-product" (withMVar current (compute 10) >>= compute 350 . (+ i))

-- | A checkpoint holds an STM lock while it waits for the disk. The mended one lets go first.
journal :: Bool -> IO ()
journal v2 = do
  say <- newLogger
  lock <- newTMVarIO ()
  let locked = bracket_ (atomically (takeTMVar lock)) (atomically (putTMVar lock ()))
  _ <- forkIO . forever $ do
    sleepMs 300
    inSpan "checkpoint" (if v2 then locked (say "checkpoint") >> sleepMs 45 else locked (say "checkpoint" >> sleepMs 45))
  void . together $
    [ named ("writer " ++ show w) . forM_ [1 .. 110] $ \i -> do
        sleepMs (8 + w)
        inSpan "append" (compute 250 (i + w) >>= locked . compute 20)
    | w <- [1 .. 5] ]

-- | This starts a thread that answers calls one at a time.
actor :: Int -> String -> (Int -> IO Int) -> IO (Int -> IO Int)
actor cap label answer = do
  inbox <- newChan
  _ <- forkOn cap . named label . forever $ readChan inbox >>= \(x, reply) -> answer x >>= putMVar reply
  pure $ \x -> newEmptyMVar >>= \reply -> writeChan inbox (x, reply) >> takeMVar reply

-- | Logins wait for a store, which waits for a signer that sometimes makes a key. The mended signer spreads that work out.
sessions :: Bool -> IO ()
sessions v2 = do
  ticker "reaper" 150
  sign <- actor 1 "signer" $ \i -> compute (if v2 then 500 else if i `mod` 90 == 0 then 27000 else 200) i
  store <- actor 0 "session-store" (sign >=> compute 30)
  arrivals (forkOn 0) 400 2500 $ \i -> inSpan "login" (store i >>= compute 100)

-- | A report shares the only capability with the requests. The mended report yields often.
status :: Bool -> IO ()
status v2 = do
  _ <- forkIO . named "nightly report" . forM_ [1 ..] $ \n -> do
    sleepMs 240
    forM_ [1 .. 500] $ \i -> compute 120 (n + i) >> when v2 yield
  void . together $
    [ forM_ [1 .. 130] $ \i -> sleepMs (5 + c) >> inSpan "status" (compute 60 i >> threadDelay 1500 >> compute 60 (i + c))
    | c <- [1 .. 4] ]

-- | A large boxed table is copied by each major GC. The mended table is unboxed.
geo :: Bool -> IO ()
geo v2 = do
  let size = 400000
  find <- if v2 then (U.!) <$> evaluate (U.listArray (0, size - 1) [0, 7 ..] :: U.UArray Int Int) else (IM.!) <$> table size
  recent <- newArray (0, 31) B.empty :: IO (IOArray Int B.ByteString)
  arrivals forkIO 800 900 $ \i -> inSpan "map-tile" $ do
    place <- compute 80 (find (i * 397 `mod` size))
    threadDelay 2000
    writeArray recent (i `mod` 32) $! B.replicate 260000 (fromIntegral place)

-- | This is healthy. A producer is mostly blocked on a full queue, which two consumers drain.
etl :: Bool -> IO ()
etl _ = do
  say <- newLogger
  queue <- newTBQueueIO 8
  _ <- forkIO . named "reader" $ mapM_ (atomically . writeTBQueue queue) (map Just [1 .. 900] ++ [Nothing, Nothing])
  let drain !s = atomically (readTBQueue queue) >>= maybe (s <$ say "drained") (compute 1500 >=> drain . (+ s))
  together (replicate 2 (drain 0)) >>= print

-- | This is healthy. It loads a dictionary, tidies the heap once, and then only reads.
spell :: Bool -> IO ()
spell _ = do
  dictionary <- table 100000
  performMajorGC
  ticker "progress" 200
  foldM (\ !s i -> (+ s) <$> compute 100 (dictionary IM.! (i * 7))) 0 [1 .. 10000] >>= print

-- | This is healthy. Six threads share an MVar, but hold it only briefly.
tally :: Bool -> IO ()
tally _ = do
  counts <- newMVar IM.empty
  _ <- together [forM_ [1 .. 800] (\i -> compute 280 (i * w) >>= \h -> modifyMVar_ counts (evaluate . IM.insertWith (+) (h `mod` 64) (1 :: Int))) | w <- [1 .. 6]]
  readMVar counts >>= print . sum

-- | This is healthy. It has thousands of sparks, each large enough to pay.
integral :: Bool -> IO ()
integral _ = print (sum (map (digest 450) [1 .. 3000] `using` parBuffer 64 rseq))

-- | This is healthy. Its heap grows until each batch is flushed.
batcher :: Bool -> IO ()
batcher _ = forM_ [1 .. 4] $ \b -> do
  batch <- foldM (\m i -> compute 20 (b * i) >>= \h -> pure $! IM.insert i h m) IM.empty [1 .. 12000]
  print (sum batch)
