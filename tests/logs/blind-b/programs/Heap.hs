-- | These programs trouble the garbage collector.
module Heap where

import Control.Concurrent
import Control.Concurrent.STM
import Control.Exception
import Control.Monad
import Data.Array.Unboxed
import Data.IORef
import Data.List
import qualified Data.Map.Strict as M
import qualified Data.Sequence as Q
import qualified Data.Set as S
import Foreign hiding (void)
import GHC.Compact
import Kit
import System.Mem

vocabulary :: Int -> S.Set Int
vocabulary n = S.fromDistinctAscList [0, 3 .. 3 * n]
{-# NOINLINE vocabulary #-}

-- | A spelling checker answers each burst of typing.
speller :: Mode -> IO ()
speller _ = do
  known <- evaluate (vocabulary 350000)
  keys <- newChan
  _ <- forkIO $ named "keyboard" >> forM_ [1 .. 9] (\k -> threadDelay 140000 >> writeChan keys k)
  replicateM_ 9 $ readChan keys >>= compute 9000 >>= print . (`S.member` known)

-- | Closing a cursor collects the heap to run its finalizer. The mended run calls the finalizer itself.
cursors :: Mode -> IO ()
cursors mode = do
  rows <- evaluate (vocabulary 200000)
  hits <- concurrently . flip map [1, 2] $ \w -> forM [1 .. 14] $ \q -> do
    cursor <- mallocBytes 4096 >>= newForeignPtr finalizerFree
    r <- withForeignPtr cursor $ \p -> compute 28000 (w * q) >>= poke p >> peek p
    if mode == Mended then finalizeForeignPtr cursor else performMajorGC
    return $! S.member r rows
  print (length (filter id (concat hits)))

data Quad = Leaf !Int | Quad !Quad !Quad !Quad !Quad

-- | Every frame builds a quadtree, reads it and drops it.
frames :: Mode -> IO ()
frames _ = print (sum [let t = grow 9 f in mass 1 t + mass 2 t | f <- [1 .. 110]])
  where
    grow :: Int -> Int -> Quad
    grow 0 s = Leaf s
    grow d s = Quad (grow (d - 1) (4 * s)) (grow (d - 1) (4 * s + 1)) (grow (d - 1) (4 * s + 2)) (grow (d - 1) (4 * s + 3))
    mass k (Leaf s) = s `rem` (k + 6)
    mass k (Quad a b c d) = mass k a + mass k b + mass k c + mass k d

-- | Log lines are all kept for a second pass. The mended run needs only one.
logStats :: Mode -> IO ()
logStats mode = do
  n <- evaluate 150000
  let entries = ["GET /item/" ++ show (simulate 2 i) ++ "?page=" ++ show (scatter i) | i <- [1 .. n]]
      digits = length . filter (<= '9')
      step (a, b) e = let x = a + length e; y = b + digits e in x `seq` y `seq` (x, y)
  case mode of
    Mended -> print (foldl' step (0, 0) entries)
    Original -> print (sum (map length entries)) >> print (sum (map digits entries))

-- | A router keeps its road map and its latest distance tables. The mended map is in a compact region.
router :: Mode -> IO ()
router mode = do
  region <- compact ()
  roads <- forM [0 .. 89] $ \d -> do
    let district = M.fromDistinctAscList [(k, k + d) | k <- [0 .. 4999 :: Int]]
    if mode == Mended then getCompact <$> compactAdd region district else evaluate district
  let trip recent i = do
        r <- compute 450 i
        t <- evaluate (accumArray (+) 0 (0, 79999) [(i, (roads !! (i `mod` 90)) M.! (r `mod` 5000))] :: UArray Int Int)
        return $! Q.take 20 (t Q.<| recent)
  foldM trip Q.empty [1 .. 1100] >>= print . sum . fmap (! 1100)

-- | Each widget has a stable pointer for C to call back. The mended run has one for the whole table.
widgets :: Mode -> IO ()
widgets mode = do
  handler <- newIORef (0 :: Int)
  handles <- mallocArray 250000
  forM_ [0 .. if mode == Mended then 0 else 249999] $ \i -> newStablePtr handler >>= pokeElemOff handles i
  forM_ [1 .. 5000] $ \i -> do
    r <- compute 60 i
    h <- peek handles >>= deRefStablePtr
    modifyIORef' h (+ length (concatMap show [r .. r + 250]))
  readIORef handler >>= print

-- | Nobody reads the metrics, so their lazy updates pile up. The mended run updates them strictly.
metrics :: Mode -> IO ()
metrics mode = do
  total <- newTVarIO (0 :: Int)
  keep <- newStablePtr total
  join . async $ do
    named "ingest"
    forM_ [1 .. 450000] $ \i -> do
      r <- compute 2 i
      atomically (if mode == Mended then modifyTVar' total (+ r) else modifyTVar total (+ r))
  freeStablePtr keep

-- | A client stops reading its feed early, and the feeder waits for ever. The mended feeder sees the close.
feeds :: Mode -> IO ()
feeds mode = do
  stopping <- newTVarIO False
  forM_ [1 .. 1400] $ \client -> do
    slot <- newEmptyTMVarIO
    closed <- newTVarIO False
    let quit = if mode == Mended then closed else stopping
        feed k = do
          more <- atomically ((False <$ (readTVar quit >>= check)) `orElse` (True <$ putTMVar slot k))
          when more (feed (k + 1))
    _ <- forkIO (feed client)
    _ <- atomically (takeTMVar slot) >>= compute 500
    _ <- evaluate (length (show [client .. client + 300]))
    atomically (writeTVar closed True)
  atomically (writeTVar stopping True)

-- | Small digests are kept from between scratch buffers. The mended run reuses one buffer.
digests :: Mode -> IO ()
digests mode = allocaBytes 160 $ \shared -> do
  let scratch use = if mode == Mended then use shared else allocaBytes 160 use
  kept <- newIORef []
  forM_ [1 .. 14000] $ \i -> do
    r <- compute 55 i
    forM_ [1 .. 22] $ \pass -> scratch (\p -> fillBytes p pass 160)
    d <- mallocForeignPtrBytes 32
    withForeignPtr d (`poke` r)
    modifyIORef' kept (d :)
  readIORef kept >>= foldM (\s d -> (s +) <$!> withForeignPtr d peek) 0 >>= print
